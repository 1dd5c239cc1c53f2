package io.howdah.hadoop;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.HadoopFiles;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * The cluster's files, as the configured user. Thread-safe.
 *
 * <p>A path is text, never a glob; a relative one starts at the user's home. Text is UTF-8. A file
 * appears under its name only when it is whole. Reading a folder reads a job's part files in order.
 */
public interface ClusterFiles extends AutoCloseable {
  /** Files alone. A client such as {@code Yarn} has its own, which close with it. */
  static ClusterFiles connect(ClusterConfig cluster) {
    return new HadoopFiles(Hadoop.connect(cluster), true);
  }

  /** Hadoop's own handle, which belongs to this object: do not close it. */
  FileSystem fileSystem();

  boolean exists(String path);

  /** What is in a folder, sorted by name, or the file itself. */
  List<FileStatus> list(String path);

  /** Creates a folder and those above it. */
  void createDirectories(String path);

  /** Creates a file, or replaces it, as {@link Files#writeString} does. */
  void writeString(String path, String text);

  /** Creates or replaces a file with the rest of a stream, which is left open. */
  void write(String path, InputStream content);

  /** The bytes of a file or of a job's part files, decompressed if their names say so. */
  InputStream open(String path);

  /** The text of a file or of a job's part files, up to {@code howdah.read.limit} bytes. */
  String readString(String path);

  /** The lines of a file or of a job's part files, up to {@code howdah.read.limit} bytes. */
  List<String> readLines(String path);

  /** Like {@link #readLines}, for any size. Close the stream. */
  Stream<String> lines(String path);

  /** Copies a local file or folder to a path that does not exist yet. */
  void upload(Path local, String path);

  /** Copies a file or folder to a local path that does not exist yet. */
  void download(String path, Path local);

  /**
   * Deletes a file or a folder, through the trash where the cluster has one. The user's home, and
   * what holds it, are refused.
   *
   * @return whether there was anything to delete
   */
  boolean delete(String path);

  @Override
  void close();
}
