package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.internal.run.LogTail;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How far each log file has been read, so that a line is passed on once, whichever copy it comes
 * from.
 */
final class LogPositions {
  private final Map<String, Position> read = new HashMap<>();

  /** Moves with each line, so it is changed in place. */
  private static final class Position {
    private long bytes;
  }

  /**
   * Gives each new line, with a short name for its source, to the consumer.
   *
   * @param ended the files are complete, so a last line needs no line end
   */
  Reader reader(BiConsumer<String, String> line, boolean ended) {
    return new Reader(line, ended);
  }

  final class Reader {
    private final BiConsumer<String, String> line;
    private final boolean ended;

    private Reader(BiConsumer<String, String> line, boolean ended) {
      this.line = line;
      this.ended = ended;
    }

    long position(String container, String file) {
      return positionOf(source(container, file)).bytes;
    }

    /**
     * Reads the bytes of a file from {@code start}, which is not past its position, to {@code end}
     * or the stream's end.
     */
    void read(String container, String file, long start, long end, InputStream in)
        throws IOException {
      boolean wanted = isWanted(file);
      String source = source(container, file);
      Position position = positionOf(source);
      long known = position.bytes;
      ByteArrayOutputStream partial = new ByteArrayOutputStream();
      byte[] buffer = new byte[1 << 16];
      long offset = start;
      while (offset < end) {
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, end - offset));
        if (count < 0) {
          break;
        }
        int from = (int) Math.min(count, Math.max(0, known - offset));
        if (partial.size() >= LogTail.LONGEST_LINE) {
          int cut = endOfLetter(buffer, count);
          position.bytes = offset + cut;
          emit(source, partial, buffer, 0, cut);
          from = cut;
        }
        for (int to; wanted && (to = endOfLine(buffer, from, count)) < count; from = to + 1) {
          position.bytes = offset + to + 1;
          emit(source, partial, buffer, from, to);
        }
        partial.write(buffer, from, wanted ? count - from : 0);
        offset += count;
      }
      if (ended && partial.size() > 0) {
        position.bytes = offset;
        emit(source, partial, buffer, 0, 0);
      }
    }

    /**
     * Reads files in the form that YARN's log tools print: a header with the length, and then the
     * bytes.
     */
    void readWithHeaders(InputStream in, long lastBytes) throws IOException {
      Map<String, String> header = new HashMap<>();
      for (String text = nextLine(in); text != null; text = nextLine(in)) {
        String[] nameAndValue = text.split(":", 2);
        if (text.equals("LogContents:")) {
          long length = Long.parseLong(header.getOrDefault("LogLength", "0"));
          String container = header.getOrDefault("Container", "").split(" ", 2)[0];
          String file = header.getOrDefault("LogType", "");
          long start = Math.max(0, length - lastBytes);
          // The file grew by more than was allowed for; the next read will ask for more.
          if (start > position(container, file)) {
            return;
          }
          read(container, file, start, length, in);
        } else if (nameAndValue.length == 2) {
          header.put(nameAndValue[0], nameAndValue[1].strip());
        }
      }
    }

    /** Most lines lie whole in the buffer, and are decoded from there. */
    private void emit(String source, ByteArrayOutputStream begun, byte[] buffer, int from, int to) {
      String text;
      if (begun.size() == 0) {
        text = new String(buffer, from, to - from, UTF_8);
      } else {
        begun.write(buffer, from, to - from);
        text = begun.toString(UTF_8);
        begun.reset();
      }
      line.accept(source, text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
    }
  }

  private Position positionOf(String source) {
    return read.computeIfAbsent(source, first -> new Position());
  }

  /** Past the bytes that belong to a letter which began in the buffer before. */
  private static int endOfLetter(byte[] buffer, int limit) {
    int at = 0;
    while (at < Math.min(3, limit) && (buffer[at] & 0xC0) == 0x80) {
      at++;
    }
    return at;
  }

  private static int endOfLine(byte[] buffer, int from, int limit) {
    int at = from;
    while (at < limit && buffer[at] != '\n') {
      at++;
    }
    return at;
  }

  /** Not the NodeManager's own notes, of which the launch script holds the job's environment. */
  static boolean isWanted(String file) {
    return !file.matches("launch_container\\..*|directory\\.info|prelaunch\\.out");
  }

  private static @Nullable String nextLine(InputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        return null;
      }
      bytes.write(next);
    }
    return bytes.toString(UTF_8);
  }

  /** The attempt and number of the container, as in {@code 01_000002 stdout}. */
  private static String source(String container, String file) {
    return container.replaceFirst(".*_(\\d+_\\d+)$", "$1") + " " + file;
  }
}
