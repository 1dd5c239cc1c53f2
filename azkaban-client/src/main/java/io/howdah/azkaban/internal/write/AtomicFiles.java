package io.howdah.azkaban.internal.write;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file only once its new content is whole. */
public final class AtomicFiles {
  /** Fills a file. */
  @FunctionalInterface
  public interface Filler {
    void fill(Path file) throws IOException;
  }

  private AtomicFiles() {}

  public static void replace(Path target, Filler filler) {
    Path partial = target.toAbsolutePath().resolveSibling(".howdah-" + Digests.random());
    try {
      Files.createDirectories(requireNonNull(partial.getParent()));
      filler.fill(partial);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new HowdahException("Could not write " + target + ": " + e, e);
    } finally {
      if (Files.exists(partial)) {
        Folders.delete(partial);
      }
    }
  }
}
