package io.howdah.hadoop.internal;

import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/**
 * Copies to and from a cluster under a hidden name, so that the real name never shows half a copy.
 */
final class Transfers {
  private static final int PARALLEL = 8;
  private static final int BUFFER = 1 << 17;

  private Transfers() {}

  /** Creates or replaces a file. */
  static Path write(FileSystem files, Path file, InputStream content) throws IOException {
    Optional<FileStatus> old = Paths.find(files, file);
    if (old.filter(FileStatus::isDirectory).isPresent()) {
      throw new HowdahException("Could not write " + file + ": it is a folder.");
    }
    return viaHiddenName(
        files,
        file,
        Options.Rename.OVERWRITE,
        hidden -> {
          try (OutputStream out = files.create(hidden, false, BUFFER)) {
            if (old.isPresent()) {
              Paths.inheritAccess(files, old.get(), hidden);
            }
            content.transferTo(out);
          }
        });
  }

  static Path upload(java.nio.file.Path local, FileSystem files, Path target) throws IOException {
    if (!Files.exists(local)) {
      throw new HowdahException(
          "Could not upload " + local.toAbsolutePath() + ": it does not exist.");
    }
    refuseIf(files.exists(target), target);
    List<java.nio.file.Path> tree;
    try (Stream<java.nio.file.Path> walk = Files.walk(local, FileVisitOption.FOLLOW_LINKS)) {
      tree = walk.toList();
    }
    return viaHiddenName(
        files,
        target,
        Options.Rename.NONE,
        hidden ->
            inParallel(
                tree,
                source -> {
                  Path copy =
                      Paths.child(
                          hidden,
                          local.relativize(source).toString().replace(File.separatorChar, '/'));
                  if (Files.isDirectory(source)) {
                    files.mkdirs(copy);
                  } else {
                    try (OutputStream out =
                        files.create(source.equals(local) ? hidden : copy, false, BUFFER)) {
                      Files.copy(source, out);
                    }
                  }
                }));
  }

  static java.nio.file.Path download(FileSystem files, Path source, java.nio.file.Path local)
      throws IOException {
    refuseIf(Files.exists(local), local);
    FileStatus top = files.getFileStatus(source);
    java.nio.file.Path hidden = local.toAbsolutePath().resolveSibling(hiddenName());
    try {
      Files.createDirectories(hidden.getParent());
      List<Map.Entry<Path, java.nio.file.Path>> copies = new ArrayList<>();
      plan(files, top, hidden, copies);
      inParallel(
          copies,
          copy -> {
            try (InputStream in = files.open(copy.getKey(), BUFFER)) {
              Files.copy(in, copy.getValue());
            }
          });
      return Files.move(hidden, local);
    } finally {
      Folders.delete(hidden);
    }
  }

  private static void plan(
      FileSystem files,
      FileStatus source,
      java.nio.file.Path copy,
      List<Map.Entry<Path, java.nio.file.Path>> copies)
      throws IOException {
    if (!source.isDirectory()) {
      copies.add(Map.entry(source.getPath(), copy));
      return;
    }
    Files.createDirectory(copy);
    for (FileStatus child : files.listStatus(source.getPath())) {
      java.nio.file.Path inside = copy.resolve(child.getPath().getName());
      if (!copy.equals(inside.normalize().getParent())) {
        throw new HowdahException(
            "Could not download " + child.getPath() + ": its name is no file name on this system.");
      }
      plan(files, child, inside, copies);
    }
  }

  private interface Step<T> {
    void run(T item) throws IOException;
  }

  private static Path viaHiddenName(
      FileSystem files, Path target, Options.Rename mode, Step<Path> fill) throws IOException {
    Path hidden = new Path(target.getParent(), hiddenName());
    try {
      fill.run(hidden);
      FileUtil.rename(files, hidden, target, mode);
      return target;
    } catch (IOException | RuntimeException e) {
      try {
        files.delete(hidden, true);
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  /** A file system is bound to its user, so these threads need no identity of their own. */
  private static <T> void inParallel(List<T> items, Step<T> step) {
    Threads.map(
        "copy",
        PARALLEL,
        items,
        item -> {
          try {
            step.run(item);
            return item;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static String hiddenName() {
    return "_howdah-" + Digests.random();
  }

  private static void refuseIf(boolean exists, Object target) {
    if (exists) {
      throw new HowdahException(
          target + " already exists. Delete it first, or name a path that is free.");
    }
  }
}
