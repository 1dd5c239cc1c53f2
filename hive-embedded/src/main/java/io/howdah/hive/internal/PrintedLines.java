package io.howdah.hive.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.internal.config.Keys;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * What a command prints, as its result. Hive and Hadoop swallow errors, so it is refused
 * afterwards.
 */
final class PrintedLines extends OutputStream {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final long limit;
  private long printed;

  PrintedLines(long limit) {
    this.limit = Math.min(limit, Integer.MAX_VALUE - 16);
  }

  @Override
  public void write(int one) {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] more, int offset, int length) {
    printed += length;
    if (printed <= limit) {
      bytes.write(more, offset, length);
    }
  }

  List<String> lines() {
    if (printed > limit) {
      throw new HowdahException(
          "The command printed more than "
              + limit
              + " bytes. Run it with execute(), which prints to the builder's out, or raise "
              + Keys.READ_LIMIT.name()
              + ".");
    }
    return bytes.toString(UTF_8).lines().toList();
  }
}
