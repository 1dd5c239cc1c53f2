package io.howdah.streaming.internal.checkpoint;

import io.howdah.HowdahException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ownership on a local disk: a lock that the operating system frees when its process ends. */
final class LocalLock implements Ownership {
  private static final Logger LOG = LoggerFactory.getLogger(LocalLock.class);

  /** Closing any handle of a file frees the process's lock on it, so a held one is not opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  /** Far past the text, which Windows would otherwise not let the next process read. */
  private static final long LOCKED_BYTE = 1 << 30;

  private final Path file;
  private final FileChannel channel;

  private LocalLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static LocalLock acquire(Path checkpoint) throws IOException {
    Path file =
        Files.createDirectories(checkpoint.resolve(Checkpoint.OURS)).toRealPath().resolve("lock");
    if (!HELD.add(file)) {
      throw Ownership.refusal(checkpoint, "this JVM");
    }
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
      boolean free = channel.tryLock(LOCKED_BYTE, 1, false) != null;
      Map<String, String> last = StoredFacts.read(Channels.newInputStream(channel), file);
      if (!free) {
        throw Ownership.refusal(checkpoint, last.getOrDefault("owner", "starting"));
      }
      channel.truncate(0);
      channel.write(ByteBuffer.wrap(StoredFacts.write(Map.of("owner", Ownership.thisProcess()))));
      return new LocalLock(file, channel);
    } catch (IOException | RuntimeException e) {
      free(file, channel);
      throw e;
    }
  }

  @Override
  public Optional<HowdahException> loss() {
    return Optional.empty();
  }

  @Override
  public void close() {
    free(file, channel);
  }

  private static void free(Path file, @Nullable FileChannel channel) {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      LOG.warn("Could not close {}", file, e);
    } finally {
      HELD.remove(file);
    }
  }
}
