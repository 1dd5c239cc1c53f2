package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * Some lines of one log, still as bytes, each of which is given behind a label. Logs move in such
 * blocks, so that a line is decoded once. The last line needs no line end.
 */
final class Lines implements Iterator<String> {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private final byte[] bytes;
  private final int length;
  private final int labelLength;

  /** The label, and then the latest line. */
  private byte[] labelled;

  private int at;

  /** The bytes are not copied, and must stay as they are until the last line is taken. */
  Lines(String label, byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
    this.labelled = label.getBytes(UTF_8);
    this.labelLength = labelled.length;
  }

  static Lines of(String line) {
    return new Lines(line, new byte[] {'\n'}, 1);
  }

  Lines withoutLabel() {
    return new Lines("", bytes, length);
  }

  void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(labelLength);
    out.writeInt(length);
    out.write(labelled, 0, labelLength);
    out.write(bytes, 0, length);
  }

  /** Reads the next block over the bytes of this one. */
  Lines readNext(DataInputStream in) throws IOException {
    byte[] label = new byte[in.readInt()];
    int size = in.readInt();
    byte[] room = size <= bytes.length ? bytes : new byte[size];
    in.readFully(label);
    in.readFully(room, 0, size);
    return new Lines(new String(label, UTF_8), room, size);
  }

  @Override
  public boolean hasNext() {
    return at < length;
  }

  @Override
  public String next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int end = endOfLine();
    int size = (end > at && bytes[end - 1] == '\r' ? end - 1 : end) - at;
    if (labelLength + size > labelled.length) {
      labelled = Arrays.copyOf(labelled, labelLength + size);
    }
    System.arraycopy(bytes, at, labelled, labelLength, size);
    at = end + 1;
    return new String(labelled, 0, labelLength + size, UTF_8);
  }

  /** Tests eight bytes at once, since a search by the byte would be the largest cost of a read. */
  private int endOfLine() {
    int end = at;
    for (; end + Long.BYTES <= length; end += Long.BYTES) {
      long word = (long) WORDS.get(bytes, end) ^ (ONES * '\n');
      long zeros = (word - ONES) & ~word & (ONES << 7);
      if (zeros != 0) {
        return end + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    while (end < length && bytes[end] != '\n') {
      end++;
    }
    return end;
  }
}
