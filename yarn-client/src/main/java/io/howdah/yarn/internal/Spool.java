package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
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
  private static final int BLOCK = 1 << 16;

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
        OutputStream out = Channels.newOutputStream(channel);
        // Encoding and writing cost much less by the block than by the line.
        StringBuilder block = new StringBuilder();
        Step flush =
            () -> {
              out.write(block.toString().getBytes(UTF_8));
              block.setLength(0);
            };
        producer.accept(
            line -> {
              if (block.append(line).append('\n').length() >= BLOCK) {
                unchecked(flush);
              }
            });
        flush.run();
        channel.position(0);
      } catch (IOException | RuntimeException e) {
        close.run();
        throw e;
      }
      return new BufferedReader(Channels.newReader(channel, UTF_8), BLOCK).lines().onClose(close);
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
        "Could not keep the logs in a temporary file: " + cause + ". Check java.io.tmpdir.", cause);
  }
}
