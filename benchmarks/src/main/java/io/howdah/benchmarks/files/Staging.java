package io.howdah.benchmarks.files;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Tally;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.HadoopStore;
import io.howdah.internal.stage.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.FileStatus;

/**
 * Stages jars as a submit does, beside a plain copy, and beside one that also does what lets the
 * next submit pass over a jar.
 */
record Staging(Report report, ClusterConfig cluster, StockFiles stock, Path scratch) {
  private static final int JAR_BYTES = 200_000;
  private static final String COPIES = "libjars";

  void compare() throws Exception {
    try (Hadoop hadoop = Hadoop.connect(cluster)) {
      HadoopStore store = new HadoopStore(hadoop, "benchmark");
      stage(store, 1);
      report.tenfold("stage 50 new jars", 50, count -> stage(store, count));
    }
  }

  private Report.Cost stage(HadoopStore store, int count) throws Exception {
    Path folder = Files.createTempDirectory(scratch, "jars");
    String jars = count == 1 ? "jar of 200 kB" : "jars of 200 kB";
    Side staged = staged(new Stage(store, cluster), folder);
    Side copied =
        Side.timing(
            count == 1 ? StockFiles.NAME : StockFiles.THREADED,
            () -> {
              stock.upload(folder, COPIES);
              return COPIES;
            },
            target -> {
              String seen = summary(stock.list(target));
              stock.hdfs.delete(new org.apache.hadoop.fs.Path(target), true);
              return seen;
            });
    Side hashed =
        Side.timing(
            copied.name() + ", with hash, lease and rename",
            () -> stock.stage(folder, COPIES),
            targets -> {
              String seen =
                  summary(
                      List.of(
                          stock.hdfs.listStatus(
                              targets.toArray(org.apache.hadoop.fs.Path[]::new))));
              stock.hdfs.delete(new org.apache.hadoop.fs.Path(COPIES), true);
              return seen;
            });
    Side fresh =
        new Side(
            "Howdah",
            () -> {
              store.list("files").forEach(file -> store.delete("files/" + file.name()));
              build(folder, count);
              return staged.attempt().call();
            });
    build(folder, count);
    int rounds = count == 1 ? 100 : count < 500 ? 11 : 5;
    Report.Cost cost =
        report.compare(
            "stage " + count + " new " + jars,
            count == 1 ? 50 : count < 500 ? 5 : 0,
            rounds,
            fresh,
            new Report.Peer(copied, Report.PAR),
            new Report.Peer(hashed, Report.PAR));
    if (count == 50) {
      report.par("stage " + count + " " + jars + " again", 1, rounds, staged, copied);
    }
    return cost;
  }

  private Side staged(Stage stage, Path folder) {
    return Side.timing(
        "Howdah",
        () -> stage.put("benchmark", StockFiles.filesIn(folder)),
        files -> {
          List<FileStatus> found = new ArrayList<>();
          for (Stage.Staged file : files) {
            found.add(stock.hdfs.getFileStatus(new org.apache.hadoop.fs.Path(file.uri())));
          }
          return summary(found);
        });
  }

  /** Writes the jars anew, so that nothing that was learnt of them holds. */
  private static void build(Path folder, int count) throws IOException {
    Random random = new Random();
    byte[] content = new byte[JAR_BYTES];
    for (int i = 0; i < count; i++) {
      random.nextBytes(content);
      Files.write(folder.resolve("library-" + (1000 + i) + ".jar"), content);
    }
  }

  private static String summary(List<FileStatus> jars) {
    return Tally.of(jars.stream().map(jar -> jar.getPath().getName() + " " + jar.getLen()));
  }
}
