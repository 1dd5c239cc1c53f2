package io.howdah.benchmarks.files;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.Folders;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * {@link ClusterFiles} and the stage beside Hadoop's own calls, on a mini HDFS. The parts are
 * {@code small}, {@code many}, {@code big} and {@code stage}.
 */
public final class FilesSuite implements Suite {
  private interface Call {
    Object on(String path) throws IOException;
  }

  private interface Write {
    void to(String path, String text) throws IOException;
  }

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
            new Copies.Load("a file of 20 MB", 1, 20_000_000, 3, 11),
            new Copies.Load("a file of 200 MB", 1, 200_000_000, 0, 4));
      }
      if (wanted.test("stage")) {
        new Staging(report, mini.config(), stock, scratch).compare();
      }
    } finally {
      Folders.delete(scratch);
    }
  }

  /**
   * One call's time jumps with the scheduler and with HDFS's wait at a close, so many are timed.
   */
  private static void small(Report report, ClusterFiles files, StockFiles stock) throws Exception {
    String text = "to be or not to be\n".repeat(50);
    List<String> paths = IntStream.range(0, 10).mapToObj(i -> "small/words-" + i).toList();
    Side.Outcome<List<Object>> written =
        nothing -> {
          List<Object> contents = each(paths, stock::read);
          files.delete("small");
          return contents;
        };
    report.compare(
        "write 10 files of 1 kB, one by one",
        10,
        30,
        Side.timing("Howdah", () -> each(paths, writing(text, files::writeString)), written),
        new Report.Peer(
            Side.timing(StockFiles.NAME, () -> each(paths, writing(text, stock::write)), written),
            Report.PAR),
        new Report.Peer(
            Side.timing(
                StockFiles.NAME + ", with a rename",
                () -> each(paths, writing(text, stock::writeAndRename)),
                written),
            Report.PAR));
    each(paths, writing(text, stock::write));
    report.par(
        "look for 10 files, one by one",
        1500,
        500,
        Side.timing("Howdah", () -> each(paths, files::exists)),
        Side.timing(StockFiles.NAME, () -> each(paths, stock::exists)));
    report.par(
        "read 10 files of 1 kB, one by one",
        100,
        150,
        Side.timing("Howdah", () -> each(paths, files::readString)),
        Side.timing(StockFiles.NAME, () -> each(paths, stock::read)));
  }

  private static Call writing(String text, Write write) {
    return path -> {
      write.to(path, text);
      return path;
    };
  }

  private static List<Object> each(List<String> paths, Call call) throws IOException {
    List<Object> results = new ArrayList<>();
    for (String path : paths) {
      results.add(call.on(path));
    }
    return results;
  }
}
