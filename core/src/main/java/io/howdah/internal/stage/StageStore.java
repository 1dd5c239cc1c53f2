package io.howdah.internal.stage;

import io.howdah.HowdahException;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The folder that holds one user's stage. Paths are relative to it and use {@code /}. The store
 * keeps the folder private, and reports failures as {@link HowdahException}. Thread-safe.
 */
public interface StageStore {
  /** A file or folder, with the time of its last change by the store's own clock. */
  record Item(String name, Instant modified) {}

  /** Where the cluster finds a path. */
  URI uri(String path);

  /** What is in a folder, of which {@code ""} is the top; nothing if it does not exist. */
  List<Item> list(String folder);

  /** Creates or replaces a file, and the folders above it. */
  void write(String path, InputStream content);

  /** A small file's text; empty if it does not exist. */
  Optional<String> read(String path);

  /**
   * Atomically moves a folder into another, which is created if need be. Does nothing if that one
   * has an item of the same name.
   */
  void moveInto(String folder, String parent);

  /** Deletes a file or a tree, if it exists. */
  void delete(String path);
}
