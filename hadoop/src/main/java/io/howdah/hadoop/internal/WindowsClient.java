package io.howdah.hadoop.internal;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.NullGroupsMapping;
import org.apache.hadoop.util.Shell;

/**
 * Keeps a client on Windows away from {@code winutils.exe} and {@code hadoop.dll}, which Hadoop
 * needs there for local files and for a user's groups.
 */
final class WindowsClient {
  private WindowsClient() {}

  static void configure(Configuration conf) {
    if (!Shell.WINDOWS) {
      return;
    }
    InProcess.QUICK_LOCAL_FILES.forEach(
        (key, value) -> Configurations.offer(conf, key, value, Configurations.CLIENT));
    if (!Shell.hasWinutilsPath()) {
      // A JVM has one mapping, and the default one could only throw. The cluster finds groups
      // itself.
      Configuration noGroups = new Configuration(false);
      noGroups.set(
          CommonConfigurationKeysPublic.HADOOP_SECURITY_GROUP_MAPPING,
          NullGroupsMapping.class.getName());
      Groups.getUserToGroupsMappingService(noGroups);
    }
  }

  /** Local files with no Unix permissions. A new file has the access list of its folder. */
  static final class LocalFiles extends QuickLocalFileSystem.AnyFolder {
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      return new FileStatus(
          file.length(),
          file.isDirectory(),
          1,
          getDefaultBlockSize(path),
          file.lastModified(),
          0,
          FsPermission.getDirDefault(),
          System.getProperty("user.name"),
          "",
          makeQualified(path));
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus status = getFileStatus(path);
      if (!status.isDirectory()) {
        return new FileStatus[] {status};
      }
      List<FileStatus> children = new ArrayList<>();
      try (Stream<java.nio.file.Path> entries = Files.list(pathToFile(path).toPath())) {
        for (java.nio.file.Path entry : entries.toList()) {
          children.add(getFileStatus(Paths.child(path, entry.getFileName().toString())));
        }
      }
      return children.toArray(FileStatus[]::new);
    }
  }
}
