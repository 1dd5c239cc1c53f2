package io.howdah.hadoop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.internal.Utf8;
import io.howdah.internal.config.Keys;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** A file, or the visible files of a folder in the order of their names, as one stream. */
final class PartFiles extends InputStream {
  private static final int BUFFER = 1 << 17;
  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);

  private final FileSystem files;
  private final CompressionCodecFactory codecs;
  private final Deque<Path> parts = new ArrayDeque<>();
  private final boolean asLines;
  private InputStream current = InputStream.nullInputStream();
  private long storedLength;
  private byte last = '\n';
  private long longestLine = Long.MAX_VALUE;
  private long lineLength;

  /** As lines, each file loses its byte-order mark and ends its last line. */
  PartFiles(FileSystem files, CompressionCodecFactory codecs, Path path, boolean asLines)
      throws IOException {
    this.files = files;
    this.codecs = codecs;
    this.asLines = asLines;
    try {
      // For a file this is the only call to the NameNode.
      current = files.open(path, BUFFER);
    } catch (FileNotFoundException noFile) {
      addPartsOf(path);
      return;
    }
    try {
      storedLength = current.available();
      decode(path);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(current);
      throw e;
    }
  }

  private void addPartsOf(Path folder) throws IOException {
    for (FileStatus part : Stream.of(files.listStatus(folder)).sorted().toList()) {
      if (Paths.isHidden(part.getPath()) && !part.getPath().equals(folder)) {
        continue;
      }
      if (part.isDirectory()) {
        throw new HowdahException(
            "Could not read "
                + folder
                + ": it holds the folder "
                + part.getPath().getName()
                + ", which would be left out. List it, and read each part.");
      }
      parts.add(part.getPath());
      storedLength += part.getLen();
    }
  }

  /** The files are at least so large, before decompression. */
  long storedLength() {
    return storedLength;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    while (true) {
      int count = current.read(buffer, offset, length);
      if (count > 0) {
        last = buffer[offset + count - 1];
        if (longestLine < Long.MAX_VALUE) {
          measureLine(buffer, offset, count);
        }
        return count;
      }
      if (asLines && last != '\n') {
        last = '\n';
        lineLength = 0;
        buffer[offset] = last;
        return 1;
      }
      if (parts.isEmpty()) {
        return -1;
      }
      current.close();
      Path part = parts.pop();
      current = files.open(part, BUFFER);
      decode(part);
    }
  }

  private void measureLine(byte[] buffer, int offset, int count) {
    int start = offset + count;
    while (start > offset && buffer[start - 1] != '\n' && buffer[start - 1] != '\r') {
      start--;
    }
    lineLength = (start == offset ? lineLength : 0) + offset + count - start;
    if (lineLength > longestLine) {
      throw new HowdahException(
          "A line is longer than "
              + longestLine
              + " bytes. Read the file as bytes with open(), or raise "
              + Keys.READ_LIMIT.name()
              + ".");
    }
  }

  private void decode(Path part) throws IOException {
    CompressionCodec codec = codecs.getCodec(part);
    if (codec != null) {
      current = codec.createInputStream(current);
    }
    if (asLines) {
      PushbackInputStream text = new PushbackInputStream(current, MARK.length);
      current = text;
      byte[] start = text.readNBytes(MARK.length);
      if (!Arrays.equals(start, MARK)) {
        text.unread(start);
      }
    }
  }

  /** The rest as lines of strict UTF-8, of up to so many bytes. Closing the result closes this. */
  Stream<String> lines(String name, long longest) {
    longestLine = longest;
    return new BufferedReader(new InputStreamReader(this, UTF_8.newDecoder()), BUFFER) {
      @Override
      public @Nullable String readLine() {
        try {
          return super.readLine();
        } catch (CharacterCodingException e) {
          throw Utf8.refusal(name, e);
        } catch (IOException e) {
          throw HadoopDiagnoses.explain("read " + name, e);
        }
      }
    }.lines()
        .onClose(
            () -> {
              try {
                close();
              } catch (IOException e) {
                throw HadoopDiagnoses.explain("close " + name, e);
              }
            });
  }

  @Override
  public void close() throws IOException {
    parts.clear();
    current.close();
  }
}
