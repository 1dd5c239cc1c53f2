package io.howdah.internal;

import io.howdah.HowdahException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** Local scratch folders. */
public final class Folders {
  private Folders() {}

  /** A new folder that only this user can enter. */
  public static Path temporary(String purpose) {
    try {
      return Files.createTempDirectory("howdah-" + purpose + "-");
    } catch (IOException e) {
      throw new HowdahException(
          "Cannot make a temporary folder: " + e + ". Check java.io.tmpdir.", e);
    }
  }

  /** Deletes a file or a tree, if it exists. Links are not followed. */
  public static void delete(Path tree) {
    try {
      Files.walkFileTree(
          tree,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              Files.deleteIfExists(file);
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return e instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, e);
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException e)
                throws IOException {
              Files.deleteIfExists(folder);
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new HowdahException("Cannot delete " + tree + ": " + e, e);
    }
  }
}
