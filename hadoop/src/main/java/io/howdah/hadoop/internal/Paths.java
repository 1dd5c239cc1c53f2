package io.howdah.hadoop.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;

/** The steps on Hadoop paths that must never lose data. */
public final class Paths {
  private Paths() {}

  /** Whether the outer path is the inner one, or a folder above it. Both are qualified. */
  public static boolean contains(Path outer, Path inner) {
    String folder = outer.toUri().getPath().replaceFirst("/*$", "/");
    // One NameNode goes by many names, so only the scheme tells two file systems apart for certain.
    return Objects.equals(outer.toUri().getScheme(), inner.toUri().getScheme())
        && (inner.toUri().getPath() + "/").startsWith(folder);
  }

  /**
   * Renames to a name that must be free. Hadoop's plain rename would move the source into a folder
   * there.
   */
  public static void rename(FileSystem files, Path from, Path to) throws IOException {
    FileUtil.rename(files, from, to, Options.Rename.NONE);
  }

  /**
   * Moves to the trash where there is one, and otherwise deletes. Says whether the path existed.
   */
  public static boolean trash(FileSystem files, Path path) throws IOException {
    return files.exists(path)
        && (Trash.moveToAppropriateTrash(files, path, files.getConf()) || files.delete(path, true));
  }

  /** The status of a path, if it exists. */
  public static Optional<FileStatus> find(FileSystem files, Path path) throws IOException {
    try {
      return Optional.of(files.getFileStatus(path));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  /** Whether MapReduce passes over a file of this name. */
  public static boolean isHidden(Path path) {
    return path.getName().startsWith("_") || path.getName().startsWith(".");
  }

  /** A path inside a folder. The name is text, even if it has a colon. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }
}
