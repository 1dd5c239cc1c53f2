package io.howdah.benchmarks.files;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.Folders;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * {@link ClusterFiles} and the stage beside Hadoop's own calls, on a mini HDFS. The parts are
 * {@code small}, {@code many}, {@code big} and {@code stage}.
 */
public final class FilesSuite implements Suite {
  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    Path scratch = Folders.temporary("benchmark");
    try (MiniCluster mini = MiniCluster.start(MiniService.HDFS);
        ClusterFiles files = ClusterFiles.connect(mini.config());
        StockFiles stock = new StockFiles(mini.config())) {
      Copies copies = new Copies(report, files, stock, scratch);
      if (wanted.test("small")) {
        small(report, files, stock);
      }
      if (wanted.test("many")) {
        copies.compare(
            new Copies.Load("50 files of 4 kB", 50, 4000, 3, 7),
            new Copies.Load("500 files of 4 kB", 500, 4000, 0, 3));
      }
      if (wanted.test("big")) {
        copies.compare(
            new Copies.Load("a file of 20 MB", 1, 20_000_000, 2, 5),
            new Copies.Load("a file of 200 MB", 1, 200_000_000, 0, 3));
      }
      if (wanted.test("stage")) {
        new Staging(report, mini.config(), stock, scratch).compare();
      }
    } finally {
      Folders.delete(scratch);
    }
  }

  private static void small(Report report, ClusterFiles files, StockFiles stock) throws Exception {
    String path = "small/words.txt";
    String text = "to be or not to be\n".repeat(50);
    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(path);
    Side.Outcome<String> written =
        name -> {
          String content = stock.read(name);
          stock.hdfs.delete(file, false);
          return content;
        };
    report.par(
        "write a file of 1 kB",
        50,
        50,
        Side.timing(
            "Howdah",
            () -> {
              files.writeString(path, text);
              return path;
            },
            written),
        Side.timing(
            StockFiles.NAME,
            () -> {
              stock.write(path, text);
              return path;
            },
            written));
    stock.write(path, text);
    report.par(
        "look for a file",
        2000,
        500,
        Side.timing("Howdah", () -> files.exists(path)),
        Side.timing(StockFiles.NAME, () -> stock.hdfs.exists(new org.apache.hadoop.fs.Path(path))));
    report.par(
        "read a file of 1 kB",
        300,
        200,
        Side.timing("Howdah", () -> files.readString(path)),
        Side.timing(StockFiles.NAME, () -> stock.read(path)));
  }
}
