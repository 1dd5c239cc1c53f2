package io.howdah.benchmarks.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Tally;
import io.howdah.hadoop.internal.ContainerSetup;
import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/**
 * Hadoop's plain {@link FileSystem}, with what Howdah has: buffers of 128 KiB, a close that does
 * not sleep for 400 ms, and eight threads for a folder.
 */
final class StockFiles implements AutoCloseable {
  static final String NAME = "`FileSystem`";
  static final String THREADED = NAME + " on 8 threads";
  private static final int BUFFER = 1 << 17;

  final FileSystem hdfs;

  private interface Copy<T> {
    void of(T file) throws IOException;
  }

  StockFiles(ClusterConfig cluster) throws IOException, InterruptedException {
    Configuration conf = new Configuration();
    conf.setInt("dfs.replication", 1);
    conf.setInt("io.file.buffer.size", BUFFER);
    ContainerSetup.QUICK_CLOSE.forEach(conf::set);
    hdfs =
        FileSystem.newInstance(
            URI.create(cluster.get("howdah.hdfs").orElseThrow()), conf, cluster.user());
  }

  void write(String path, String text) throws IOException {
    try (OutputStream out = hdfs.create(new Path(path))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** So that no reader sees half of it. */
  void writeAndRename(String path, String text) throws IOException {
    write(path + ".new", text);
    FileUtil.rename(hdfs, new Path(path + ".new"), new Path(path), Options.Rename.OVERWRITE);
  }

  /** The least that lets a later submit pass over a jar, and keeps a clean-up from taking it. */
  List<Path> stage(java.nio.file.Path folder, String stage) throws IOException {
    Map<java.nio.file.Path, String> hashes = new ConcurrentSkipListMap<>();
    inParallel(
        filesIn(folder),
        file -> {
          MessageDigest digest = Digests.start();
          digest.update(Files.readAllBytes(file));
          hashes.put(file, Digests.finish(digest));
        });
    write(stage + "/lease", String.join("\n", hashes.values()));
    Function<java.nio.file.Path, Path> target =
        file -> new Path(stage, hashes.get(file) + "/" + file.getFileName());
    inParallel(
        List.copyOf(hashes.keySet()),
        file -> {
          Path jar = target.apply(file);
          if (!hdfs.exists(jar)) {
            try (OutputStream out = hdfs.create(jar.suffix(".new"))) {
              Files.copy(file, out);
            }
            FileUtil.rename(hdfs, jar.suffix(".new"), jar, Options.Rename.NONE);
          }
        });
    return hashes.keySet().stream().map(target).toList();
  }

  boolean exists(String path) throws IOException {
    return hdfs.exists(new Path(path));
  }

  String read(String path) throws IOException {
    try (InputStream in = hdfs.open(new Path(path))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  String lines(String folder) throws IOException {
    Tally tally = new Tally();
    for (FileStatus part : list(folder)) {
      try (BufferedReader in =
          new BufferedReader(new InputStreamReader(hdfs.open(part.getPath()), UTF_8))) {
        in.lines().forEach(tally::add);
      }
    }
    return tally.take();
  }

  List<FileStatus> list(String folder) throws IOException {
    return List.of(hdfs.listStatus(new Path(folder)));
  }

  void upload(java.nio.file.Path folder, String target) throws IOException {
    inParallel(
        filesIn(folder),
        file -> {
          try (OutputStream out = hdfs.create(new Path(target, file.getFileName().toString()))) {
            Files.copy(file, out);
          }
        });
  }

  /** Hadoop's own copy would fork a chmod for each file, where its native library is missing. */
  void download(String folder, java.nio.file.Path target) throws IOException {
    Files.createDirectory(target);
    inParallel(
        list(folder),
        file -> {
          try (InputStream in = hdfs.open(file.getPath())) {
            Files.copy(in, target.resolve(file.getPath().getName()));
          }
        });
  }

  static List<java.nio.file.Path> filesIn(java.nio.file.Path folder) throws IOException {
    try (Stream<java.nio.file.Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static <T> void inParallel(List<T> files, Copy<T> copy) {
    Threads.map(
        "peer",
        8,
        files,
        file -> {
          try {
            copy.of(file);
            return file;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  @Override
  public void close() throws IOException {
    hdfs.close();
  }
}
