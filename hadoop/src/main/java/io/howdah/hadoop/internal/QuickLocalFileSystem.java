package io.howdah.hadoop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Shell;

/**
 * The local file system, without the {@code chmod}, {@code ls} and {@code readlink} processes that
 * Hadoop starts for each file when it lacks its native library. It must be a {@link
 * LocalFileSystem}, to which Hadoop and Spark cast it.
 */
public final class QuickLocalFileSystem extends LocalFileSystem {
  public QuickLocalFileSystem() {
    super(Shell.WINDOWS ? new WindowsClient.LocalFiles() : new Raw());
  }

  /** What the variants for Unix and for Windows share. */
  static class AnyFolder extends RawLocalFileSystem {
    /** A reducer's {@code SpillRecord} asks for a map's index with the path's spaces as %20. */
    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
      boolean escaped = path.getName().equals("file.out.index") && !exists(path);
      return super.open(
          escaped
              ? new Path(
                  null, null, URLDecoder.decode(path.toUri().getPath().replace("+", "%2B"), UTF_8))
              : path,
          bufferSize);
    }
  }

  private static final class Raw extends AnyFolder {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (permission.getStickyBit()) {
        super.setPermission(path, permission);
      } else {
        Files.setPosixFilePermissions(
            pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
      }
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      try {
        PosixFileAttributes attributes =
            Files.readAttributes(file.toPath(), PosixFileAttributes.class);
        return new FileStatus(
            attributes.size(),
            attributes.isDirectory(),
            1,
            getDefaultBlockSize(path),
            attributes.lastModifiedTime().toMillis(),
            attributes.lastAccessTime().toMillis(),
            FsPermission.valueOf("-" + PosixFilePermissions.toString(attributes.permissions())),
            attributes.owner().getName(),
            attributes.group().getName(),
            makeQualified(path));
      } catch (NoSuchFileException e) {
        throw (FileNotFoundException)
            new FileNotFoundException("File " + path + " does not exist").initCause(e);
      }
    }

    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
      return Files.isSymbolicLink(pathToFile(path).toPath())
          ? super.getFileLinkStatus(path)
          : getFileStatus(path);
    }
  }
}
