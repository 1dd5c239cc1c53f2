package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Turns lines that are pushed into a stream that is pulled, through a file, so that any amount
 * fits.
 */
final class Spool {
  private Spool() {}

  static Stream<String> lines(Consumer<Consumer<String>> producer) {
    try {
      Path file = Files.createTempFile("howdah-logs-", ".txt");
      // Where the system allows, this unlinks the file at once, so even a stream that is never
      // closed leaves none.
      var channel =
          Files.newByteChannel(
              file,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      Runnable close = () -> unchecked(channel::close);
      try {
        // String's own encoder is several times as fast as a Writer's.
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        producer.accept(line -> unchecked(() -> out.write((line + '\n').getBytes(UTF_8))));
        out.flush();
        channel.position(0);
      } catch (IOException | RuntimeException e) {
        close.run();
        throw e;
      }
      return new BufferedReader(Channels.newReader(channel, UTF_8), 1 << 16).lines().onClose(close);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private static void unchecked(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static HowdahException failure(IOException cause) {
    return new HowdahException(
        "Could not keep the logs in a temporary file: "
            + cause
            + ". Use followLogs, which needs none.",
        cause);
  }
}
