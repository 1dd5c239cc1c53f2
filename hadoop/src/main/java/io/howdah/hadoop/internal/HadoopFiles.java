package io.howdah.hadoop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.Utf8;
import io.howdah.internal.config.Keys;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** {@link ClusterFiles} on a connection. */
public final class HadoopFiles implements ClusterFiles {
  private final Hadoop hadoop;
  private final boolean ownsConnection;
  private final long readLimit;

  public HadoopFiles(Hadoop hadoop, boolean ownsConnection) {
    this.hadoop = hadoop;
    this.ownsConnection = ownsConnection;
    this.readLimit = Keys.READ_LIMIT.count(hadoop.config());
  }

  @Override
  public FileSystem fileSystem() {
    return hadoop.fileSystem();
  }

  @Override
  public boolean exists(String path) {
    return hadoop.onFile("look for", path, FileSystem::exists);
  }

  @Override
  public List<FileStatus> list(String path) {
    return hadoop.onFile(
        "list", path, (files, folder) -> Stream.of(files.listStatus(folder)).sorted().toList());
  }

  @Override
  public void createDirectories(String path) {
    hadoop.onFile("create", path, FileSystem::mkdirs);
  }

  @Override
  public void writeString(String path, String text) {
    write(path, new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  @Override
  public void write(String path, InputStream content) {
    hadoop.onFile("write", path, (files, file) -> Transfers.write(files, file, content));
  }

  @Override
  public InputStream open(String path) {
    return hadoop.onFile(
        "read", path, (files, file) -> new PartFiles(files, hadoop.codecs(), file, false));
  }

  @Override
  public String readString(String path) {
    return readAll(path, false);
  }

  @Override
  public List<String> readLines(String path) {
    return readAll(path, true).lines().toList();
  }

  @Override
  public Stream<String> lines(String path) {
    return hadoop
        .onFile("read", path, (files, file) -> new PartFiles(files, hadoop.codecs(), file, true))
        .lines(path, readLimit);
  }

  @Override
  public void upload(Path local, String path) {
    hadoop.onFile(
        "upload " + local + " to", path, (files, target) -> Transfers.upload(local, files, target));
  }

  @Override
  public void download(String path, Path local) {
    hadoop.onFile("download", path, (files, source) -> Transfers.download(files, source, local));
  }

  @Override
  public boolean delete(String path) {
    return hadoop.onFile(
        "delete",
        path,
        (files, target) -> {
          if (Paths.contains(target, hadoop.home())) {
            throw new HowdahException(
                "Will not delete "
                    + target
                    + ", which is or holds your home. Name something inside it.");
          }
          return Paths.trash(files, target);
        });
  }

  private String readAll(String path, boolean endLines) {
    return hadoop.onFile(
        "read",
        path,
        (files, file) -> {
          try (PartFiles in = new PartFiles(files, hadoop.codecs(), file, endLines)) {
            byte[] bytes =
                in.storedLength() > readLimit
                    ? null
                    : in.readNBytes((int) Math.min(readLimit, Integer.MAX_VALUE - 16));
            if (bytes == null || in.read() >= 0) {
              throw new HowdahException(
                  path
                      + " holds more than "
                      + readLimit
                      + " bytes. Stream it with lines() or open(), or raise "
                      + Keys.READ_LIMIT.name()
                      + ".");
            }
            return Utf8.decode(bytes, path);
          }
        });
  }

  @Override
  public void close() {
    if (ownsConnection) {
      hadoop.close();
    }
  }
}
