package io.howdah.internal.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers something small about each jar until the jar changes, since every submit looks at the
 * whole classpath again. Thread-safe.
 */
final class JarMemo<T> {
  private static final int MAX_JARS = 2_000;

  private final Map<Version, T> known = new ConcurrentHashMap<>();

  interface Reader<T> {
    T read() throws IOException;
  }

  private record Version(Path jar, long size, FileTime modified, @Nullable Object fileKey) {}

  T get(Path jar, Reader<T> reader) throws IOException {
    BasicFileAttributes file = Files.readAttributes(jar, BasicFileAttributes.class);
    Version version = new Version(jar, file.size(), file.lastModifiedTime(), file.fileKey());
    T value = known.get(version);
    if (value == null) {
      value = reader.read();
      if (known.size() >= MAX_JARS) {
        known.clear();
      }
      known.put(version, value);
    }
    return value;
  }
}
