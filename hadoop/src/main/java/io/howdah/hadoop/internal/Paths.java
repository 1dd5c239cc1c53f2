package io.howdah.hadoop.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.Shell;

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

  /** Like {@link #rename}, where a rival who got there first is no failure. */
  public static void renameUnlessTaken(FileSystem files, Path from, Path to) throws IOException {
    try {
      rename(files, from, to);
    } catch (IOException e) {
      if (!files.exists(to)) {
        throw e;
      }
    }
  }

  /**
   * Gives a path the group, mode and ACL of the one that it is to replace, so that what was private
   * does not become readable by being replaced.
   */
  public static void inheritAccess(FileSystem files, FileStatus old, Path path) throws IOException {
    FileStatus fresh = files.getFileStatus(path);
    int bits = old.getPermission().toShort();
    if (fresh.isDirectory() && !old.isDirectory()) {
      // A folder that stands in for a file is entered by those who could read the file.
      bits |= (bits & 0444) >> 2;
    }
    if (!old.getGroup().equals(fresh.getGroup())) {
      try {
        files.setOwner(path, null, old.getGroup());
      } catch (AccessControlException | Shell.ExitCodeException notAMember) {
        // Its other group gets no more than anyone.
        bits &= ~070 | (bits & 07) << 3;
      }
    }
    FsPermission mode = new FsPermission((short) bits);
    // The new one may have an ACL from its folder's default, which the old one had shed.
    if (old.hasAcl() || fresh.hasAcl()) {
      files.setAcl(
          path,
          AclUtil.getAclFromPermAndEntries(
              mode, old.hasAcl() ? files.getAclStatus(old.getPath()).getEntries() : List.of()));
    }
    files.setPermission(path, mode);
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

  /** What is in a folder, if it exists. */
  public static Optional<List<FileStatus>> list(FileSystem files, Path folder) throws IOException {
    try {
      return Optional.of(List.of(files.listStatus(folder)));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  /** Whether MapReduce passes over a file of this name. */
  static boolean isHidden(Path path) {
    return path.getName().startsWith("_") || path.getName().startsWith(".");
  }

  /** A path inside a folder. The name is text, even if it has a colon. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }
}
