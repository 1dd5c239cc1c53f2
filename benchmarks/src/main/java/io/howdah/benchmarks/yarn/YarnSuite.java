package io.howdah.benchmarks.yarn;

import com.example.benchmarks.Words;
import io.howdah.Packaging;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.internal.Folders;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/**
 * Against Hadoop's own client and mini clusters. The parts are {@code start}, {@code small}, {@code
 * libraries} and {@code sort}.
 */
public final class YarnSuite implements Suite {
  private static final String INPUT = "/benchmark/words.txt";

  private final AtomicInteger outputs = new AtomicInteger();

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    Path scratch = Files.createTempDirectory("howdah-benchmark");
    try {
      if (wanted.test("start")) {
        ColdStart.compare(report, scratch);
      }
      if (Stream.of("small", "libraries", "sort").anyMatch(wanted)) {
        jobs(report, wanted, scratch);
      }
    } finally {
      Folders.delete(scratch);
    }
  }

  private void jobs(Report report, Predicate<String> wanted, Path scratch) throws Exception {
    try (MiniCluster mini = MiniCluster.start(MiniService.YARN);
        Yarn yarn = Yarn.connect(mini.config())) {
      yarn.files().writeString(INPUT, "to be or not to be that is the question\n".repeat(100));
      StockClient stock = new StockClient(mini.config(), INPUT);
      Project project = new Project(scratch);
      Side howdah = stock.whenIdle("Howdah", () -> count(yarn, project.edit()));
      if (wanted.test("small")) {
        Path jar = project.classJar();
        report.compare(
            "small MapReduce job, submit to result",
            1,
            5,
            howdah,
            new Report.Peer(
                stock.whenIdle(
                    "Job.waitForCompletion, defaults",
                    () -> stock.count(jar, List.of(), nextOutput())),
                4));
      }
      if (wanted.test("libraries")) {
        List<Path> libraries = project.addLibraries();
        count(yarn, project.edit());
        report.compare(
            "small job with 150 MB of libraries, after an edit",
            0,
            3,
            howdah,
            new Report.Peer(
                stock.whenIdle(
                    "-libjars, defaults",
                    () -> stock.count(project.classJar(), libraries, nextOutput())),
                8),
            new Report.Peer(
                stock.whenIdle(
                    "building and submitting a fat jar",
                    () -> stock.count(project.fatJar(), List.of(), nextOutput())),
                4));
      }
      if (wanted.test("sort")) {
        new BigSort(yarn, stock).compare(report, project.classJar());
      }
    }
  }

  private List<String> count(Yarn yarn, Packaging project) {
    String output = nextOutput();
    yarn.submit(
            YarnJob.builder()
                .mapper(Words.Split.class)
                .reducer(LongSumReducer.class)
                .input(INPUT)
                .output(output)
                .packaging(project)
                .build())
        .await();
    return yarn.files().readLines(output);
  }

  private String nextOutput() {
    return "/benchmark/counts-" + outputs.incrementAndGet();
  }
}
