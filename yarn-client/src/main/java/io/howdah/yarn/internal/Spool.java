package io.howdah.yarn.internal;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns lines that are pushed into a stream that is pulled, through a file, so that any amount
 * fits.
 */
final class Spool implements Consumer<Lines>, AutoCloseable {
  private static final int BUFFER = 1 << 18;

  private final SeekableByteChannel channel;
  private final DataOutputStream out;
  private long blocks;
  private Lines current = new Lines("", new byte[0], 0);

  Spool() {
    try {
      // Where the system allows, this unlinks the file at once, so even a stream that is never
      // closed leaves none.
      channel =
          Files.newByteChannel(
              Files.createTempFile("howdah-logs-", ""), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER));
  }

  @Override
  public void accept(Lines lines) {
    try {
      lines.writeTo(out);
      blocks++;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** All that was pushed, once. Closing the stream, or reading to its end, closes this. */
  Stream<String> lines() {
    try {
      out.flush();
      channel.position(0);
    } catch (IOException e) {
      throw failure(e);
    }
    var in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    return Stream.iterate(next(in), Objects::nonNull, last -> next(in)).onClose(this::close);
  }

  private @Nullable String next(DataInputStream in) {
    try {
      for (; !current.hasNext(); blocks--) {
        if (blocks == 0) {
          channel.close();
          return null;
        }
        current = current.readNext(in);
      }
      return current.next();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static HowdahException failure(IOException cause) {
    return cause instanceof ClosedByInterruptException
        ? Threads.interrupted(cause)
        : new HowdahException(
            "Could not keep the logs in a temporary file: " + cause + ". Check java.io.tmpdir.",
            cause);
  }
}
