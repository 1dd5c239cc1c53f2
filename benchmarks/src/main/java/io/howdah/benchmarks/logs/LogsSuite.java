package io.howdah.benchmarks.logs;

import com.example.benchmarks.Chatter;
import io.howdah.benchmarks.LineOutput;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.benchmarks.Tally;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import io.howdah.yarn.YarnRun;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.logaggregation.ContainerLogsRequest;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerFactory;

/**
 * Reads the lines of a finished job's logs, beside the call that {@code yarn logs} makes. Howdah
 * also asks YARN whether the logs are whole, and names each line's source.
 */
public final class LogsSuite implements Suite {
  private static final String PEER = "`readAggregatedLogs`";

  private interface Source {
    void give(Consumer<String> line) throws Exception;
  }

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    if (!wanted.test("read")) {
      return;
    }
    try (MiniCluster mini = MiniCluster.start(MiniService.YARN);
        Yarn yarn = Yarn.connect(mini.config())) {
      YarnRun small = chatter(yarn, 100);
      YarnRun usual = chatter(yarn, 100_000);
      YarnRun large = chatter(yarn, 1_000_000);
      Stream.of(small, usual, large).forEach(YarnRun::await);
      // Waits for the last logs to reach HDFS.
      Stream.of(small, usual, large).forEach(run -> run.followLogs(line -> {}));

      report.par("`logs` of a small job", 20, 40, logs(small), stock(yarn, small));
      report.growth(
          "`logs` of 10 MB",
          report.par("`logs` of 10 MB", 5, 21, logs(usual), stock(yarn, usual)),
          report.par("`logs` of 100 MB", 1, 7, logs(large), stock(yarn, large)));
      report.par(
          "`followLogs` of 100 MB", 1, 7, side("Howdah", large::followLogs), stock(yarn, large));
    }
  }

  private static YarnRun chatter(Yarn yarn, int lines) {
    yarn.files().writeString("lines-" + lines, String.valueOf(lines));
    return yarn.submit(
        YarnJob.builder()
            .mapper(Chatter.class)
            .reducers(0)
            .input("lines-" + lines)
            .output("nothing-" + lines)
            .build());
  }

  private static Side logs(YarnRun run) {
    return side(
        "Howdah",
        line -> {
          try (Stream<String> lines = run.logs()) {
            lines.forEach(line);
          }
        });
  }

  private static Side stock(Yarn yarn, YarnRun run) {
    Configuration conf = yarn.newConfiguration();
    ApplicationId application =
        TypeConverter.toYarn(JobID.forName(run.status().systemId())).getAppId();
    return side(PEER, line -> yarn.call(() -> readAggregated(conf, application, line)));
  }

  private static boolean readAggregated(
      Configuration conf, ApplicationId application, Consumer<String> line) throws IOException {
    ContainerLogsRequest request = new ContainerLogsRequest();
    request.setAppId(application);
    request.setAppOwner(UserGroupInformation.getCurrentUser().getShortUserName());
    request.setBytes(Long.MAX_VALUE);
    return new LogAggregationFileControllerFactory(conf)
        .getFileControllerForRead(application, request.getAppOwner())
        .readAggregatedLogs(request, new LineOutput(line));
  }

  /** The sides frame the logs differently, so they are compared by the ends of the job's lines. */
  private static Side side(String name, Source source) {
    return Side.timing(
        name,
        () -> {
          Tally tally = new Tally();
          source.give(
              line -> {
                if (line.endsWith(Chatter.END)) {
                  tally.add(line.substring(line.length() - Chatter.END.length() - 9));
                }
              });
          return tally.take();
        });
  }
}
