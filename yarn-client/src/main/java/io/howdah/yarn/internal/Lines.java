package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Some lines of one log, still as bytes, each of which is given behind a label. Logs move in such
 * blocks, so that a line is decoded once. The last line needs no line end.
 */
final class Lines implements Iterator<String> {
  private final String label;
  private final byte[] bytes;
  private final int length;
  private @Nullable String decoded;
  private int at;

  /** The bytes are not copied, and must stay as they are until the last line is taken. */
  Lines(String label, byte[] bytes, int length) {
    this.label = label;
    this.bytes = bytes;
    this.length = length;
  }

  static Lines of(String line) {
    return new Lines(line, new byte[] {'\n'}, 1);
  }

  Lines withoutLabel() {
    return new Lines("", bytes, length);
  }

  void writeTo(DataOutputStream out) throws IOException {
    byte[] start = label.getBytes(UTF_8);
    out.writeInt(start.length);
    out.writeInt(length);
    out.write(start);
    out.write(bytes, 0, length);
  }

  /** Reads the next block over the bytes of this one. */
  Lines readNext(DataInputStream in) throws IOException {
    byte[] start = new byte[in.readInt()];
    int size = in.readInt();
    byte[] room = size <= bytes.length ? bytes : new byte[size];
    in.readFully(start);
    in.readFully(room, 0, size);
    return new Lines(new String(start, UTF_8), room, size);
  }

  @Override
  public boolean hasNext() {
    return at < text().length();
  }

  @Override
  public String next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    String text = text();
    int found = text.indexOf('\n', at);
    int end = found < 0 ? text.length() : found;
    String line = text.substring(at, text.startsWith("\r", end - 1) ? end - 1 : end);
    at = end + 1;
    return label.concat(line);
  }

  private String text() {
    if (decoded == null) {
      decoded = new String(bytes, 0, length, UTF_8);
    }
    return decoded;
  }
}
