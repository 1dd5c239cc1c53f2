package io.howdah.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Hands on each line that a program prints. */
public final class LineOutput extends OutputStream {
  private final Consumer<String> line;
  private final ByteArrayOutputStream begun = new ByteArrayOutputStream();

  public LineOutput(Consumer<String> line) {
    this.line = line;
  }

  @Override
  public void write(int one) {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int from = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        begun.write(bytes, from, i - from);
        line.accept(begun.toString(UTF_8));
        begun.reset();
        from = i + 1;
      }
    }
    begun.write(bytes, from, offset + length - from);
  }
}
