package io.howdah.yarn.internal;

import io.howdah.internal.run.LogTail;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * How far each log file has been read, so that a line is passed on once, whichever copy it comes
 * from.
 */
final class LogPositions {
  /** The length of a file that is as long as its stream. */
  static final long UNKNOWN = Long.MAX_VALUE;

  private static final Pattern NODES_OWN =
      Pattern.compile("launch_container\\..*|directory\\.info|prelaunch\\.out");
  private static final Pattern CONTAINER = Pattern.compile(".*_(\\d+_\\d+)$");

  private final Map<String, Long> read = new HashMap<>();

  /**
   * Gives the new lines, labelled with a short name for their source, to the consumer.
   *
   * @param ended the files are complete, so a last line needs no line end
   */
  Reader reader(Consumer<Lines> lines, boolean ended) {
    return new Reader(lines, ended);
  }

  /** Not the NodeManager's own notes, of which the launch script holds the job's environment. */
  static boolean isWanted(String file) {
    return !NODES_OWN.matcher(file).matches();
  }

  /** With the attempt and number of the container, as in {@code [01_000002 stdout]}. */
  private static String label(String container, String file) {
    return "[" + CONTAINER.matcher(container).replaceFirst("$1") + " " + file + "] ";
  }

  final class Reader {
    private final Consumer<Lines> lines;
    private final boolean ended;
    private final byte[] buffer = new byte[1 << 16];

    private Reader(Consumer<Lines> lines, boolean ended) {
      this.lines = lines;
      this.ended = ended;
    }

    long position(String container, String file) {
      return read.getOrDefault(label(container, file), 0L);
    }

    /** Takes the bytes of a file from {@code start}, which is not past its position. */
    Pass open(LogHeader file, long start) {
      return new Pass(file, start);
    }

    /** The same from a stream. Says whether that held all of the file's length. */
    boolean read(LogHeader file, long start, InputStream in) throws IOException {
      Pass pass = open(file, start);
      while (pass.left() > 0) {
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, pass.left()));
        if (count < 0) {
          break;
        }
        pass.write(buffer, 0, count);
      }
      return pass.finish();
    }

    /** Reads files as YARN's log tools print them, when asked for the last so many bytes. */
    void readWithHeaders(InputStream in, long lastBytes) throws IOException {
      for (var next = LogHeader.next(in); next.isPresent(); next = LogHeader.next(in)) {
        LogHeader file = next.get();
        long start = Math.max(0, file.length() - lastBytes);
        // The file grew by more than was allowed for; the next read will ask for more.
        if (start > position(file.container(), file.file())) {
          return;
        }
        read(file, start, in);
      }
    }

    /** One read of one file. It holds the line that has begun. */
    final class Pass extends ByteArrayOutputStream {
      private final String label;
      private final long length;
      private final long known;
      private long offset;

      private Pass(LogHeader file, long start) {
        label = label(file.container(), file.file());
        length = file.length();
        known = isWanted(file.file()) ? read.getOrDefault(label, 0L) : Long.MAX_VALUE;
        offset = start;
      }

      long left() {
        return length - offset;
      }

      @Override
      public synchronized void write(byte[] bytes, int from, int size) {
        int begun = count;
        int old = (int) Math.min(size, Math.max(0, known - offset));
        super.write(bytes, from + old, size - old);
        offset += size;
        int end = count;
        while (end > begun && buf[end - 1] != '\n') {
          end--;
        }
        if (end > begun) {
          pass(end);
        } else if (begun >= LogTail.LONGEST_LINE && count > begun) {
          pass(startOfLetter(count - 1));
        }
      }

      /** Says whether the file was whole. Half a line of one that was not waits for a next read. */
      boolean finish() {
        boolean whole = left() == 0 || length == UNKNOWN;
        if (ended && whole && count > 0) {
          pass(count);
        }
        return whole;
      }

      private int startOfLetter(int within) {
        int at = within;
        while (at > within - 3 && (buf[at] & 0xC0) == 0x80) {
          at--;
        }
        return at;
      }

      private void pass(int size) {
        read.put(label, offset - (count - size));
        lines.accept(new Lines(label, buf, size));
        count -= size;
        System.arraycopy(buf, size, buf, 0, count);
      }
    }
  }
}
