package io.howdah.hive.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** A session's three streams. Hive prints through {@link PrintStream}s, which hide failures. */
final class Console {
  private static final int BUFFER = 1 << 16;

  private final Watched watched;
  private final SessionStream out;
  private final SessionStream info;
  private final SessionStream err;

  /** The listeners hear what is printed to the info and error streams. */
  Console(Options options, Consumer<String> infos, Consumer<String> errors) throws IOException {
    watched = new Watched(options.out());
    out = new SessionStream(new BufferedOutputStream(watched, BUFFER), false, UTF_8.name());
    info = new Heard(options.info(), infos);
    err = new Heard(options.err(), errors);
  }

  /** Hive falls back on the JVM's own streams for any of these that is missing. */
  void attachTo(SessionState state) {
    state.out = out;
    state.info = info;
    state.err = err;
    state.childOut = out;
    state.childErr = err;
  }

  void printRow(String row) {
    out.writeBytes(row.getBytes(UTF_8));
    out.write('\n');
  }

  /** Flushes the output, and throws if any of it was lost since the last call. */
  void flush() throws IOException {
    out.flush();
    IOException failure = watched.failure;
    watched.failure = null;
    if (failure != null) {
      throw new IOException("The output stream failed: " + failure, failure);
    }
  }

  private static final class Watched extends OutputStream {
    private final OutputStream target;
    private volatile @Nullable IOException failure;

    Watched(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      try {
        target.write(bytes, start, length);
        target.flush();
        if (target instanceof PrintStream printing && printing.checkError()) {
          throw new IOException("the PrintStream reports an error");
        }
      } catch (IOException e) {
        failure = e;
      } catch (RuntimeException e) {
        failure = new IOException(e);
      }
    }
  }

  private static final class Heard extends SessionStream {
    private final Consumer<String> listener;

    Heard(OutputStream target, Consumer<String> listener) throws IOException {
      super(target, true, UTF_8.name());
      this.listener = listener;
    }

    @Override
    public void println(@Nullable String message) {
      super.println(message);
      listener.accept(String.valueOf(message));
    }
  }
}
