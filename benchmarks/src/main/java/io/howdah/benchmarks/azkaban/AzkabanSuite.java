package io.howdah.benchmarks.azkaban;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowFormat;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.LocalFlows;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The parts are {@code read}, {@code scale} and {@code local}. */
public final class AzkabanSuite implements Suite {
  private static final int JOBS = 1000;

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    Path scratch = Folders.temporary("benchmark");
    try {
      if (wanted.test("read")) {
        read(report, scratch);
      }
      if (wanted.test("scale")) {
        scale(report, scratch, "chain", i -> List.of(i - 1));
        scale(report, scratch, "fan", i -> List.of(0));
      }
      if (wanted.test("local")) {
        local(report);
      }
    } finally {
      Folders.delete(scratch);
    }
  }

  /** Each job waits for two of the fifty before it. */
  private static void read(Report report, Path scratch) throws Exception {
    Random random = new Random(6);
    AzkabanProject project =
        project(JOBS, i -> random.ints(2, Math.max(0, i - 50), i).boxed().toList());
    try (AzkabanLoader loader = new AzkabanLoader()) {
      for (FlowFormat format : FlowFormat.values()) {
        Path folder = unpacked(project, format, scratch);
        report.compare(
            "reading and checking 1,000 Azkaban jobs, " + format,
            60,
            30,
            Side.timing("Howdah", () -> sizes(folder)),
            new Report.Peer(Side.timing("Azkaban's loader", () -> loader.load(folder)), 2));
      }
    }
  }

  private static void scale(
      Report report, Path scratch, String shape, IntFunction<List<Integer>> parents)
      throws Exception {
    for (FlowFormat format : FlowFormat.values()) {
      Path small = unpacked(project(JOBS, parents), format, scratch);
      Path large = unpacked(project(10 * JOBS, parents), format, scratch);
      double[] millis = medians(() -> sizes(small), () -> sizes(large));
      report.add(
          "10,000 jobs against 1,000, as a " + shape + ", " + format,
          String.format(
              Locale.ROOT, "%.1fx (%.1f ms, %.1f ms)", millis[1] / millis[0], millis[1], millis[0]),
          "at most 12x",
          millis[1] / millis[0] <= 12);
    }
  }

  private static void local(Report report) throws Exception {
    int jobs = 100;
    Flow.Builder chain = Flow.builder("f").job(FlowJob.command("job0", "true"));
    IntStream.range(1, jobs)
        .forEach(i -> chain.job(FlowJob.command("job" + i, "true").after("job" + (i - 1))));
    AzkabanProject project = AzkabanProject.of("p", chain.build());
    double[] millis =
        medians(
            () -> {
              try (LocalFlows local = LocalFlows.open(ClusterConfig.builder().build())) {
                return local.submit(project, "f").await();
              }
            },
            () -> {
              for (int i = 0; i < jobs; i++) {
                new ProcessBuilder("true").start().waitFor();
              }
              return jobs;
            });
    double added = (millis[0] - millis[1]) / jobs;
    report.add(
        "what LocalFlows adds to each of 100 commands in a chain",
        String.format(
            Locale.ROOT, "%.2f ms (%.0f ms, bare processes %.0f ms)", added, millis[0], millis[1]),
        "under 20 ms",
        added < 20);
  }

  /** Runs the two in turn, and gives the median of each in milliseconds. */
  private static double[] medians(Callable<Object> first, Callable<Object> second)
      throws Exception {
    double[][] times = new double[2][9];
    for (int round = -3; round < times[0].length; round++) {
      times[0][Math.max(0, round)] = Side.time(first).time().toNanos() / 1e6;
      times[1][Math.max(0, round)] = Side.time(second).time().toNanos() / 1e6;
    }
    return Stream.of(times)
        .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[each.length / 2])
        .toArray();
  }

  private static Map<String, Integer> sizes(Path folder) {
    return AzkabanProject.read(folder).flows().stream()
        .collect(Collectors.toMap(Flow::name, flow -> flow.jobs().size()));
  }

  private static AzkabanProject project(int jobs, IntFunction<List<Integer>> parents) {
    Flow.Builder flow = Flow.builder("nightly").property("day", "2027-01-02");
    for (int i = 0; i < jobs; i++) {
      flow.job(
          FlowJob.command("job" + i, "sh load.sh table" + i + " ${day}")
              .retries(2, Duration.ofMinutes(1))
              .after(
                  (i == 0 ? List.<Integer>of() : parents.apply(i))
                      .stream().map(parent -> "job" + parent).toArray(String[]::new)));
    }
    return AzkabanProject.builder("p").flow(flow.build()).resource("load.sh", "").build();
  }

  private static Path unpacked(AzkabanProject project, FlowFormat format, Path scratch)
      throws IOException {
    Path folder = Files.createTempDirectory(scratch, "project");
    Path zip = Path.of(folder + ".zip");
    project.write(zip, format);
    try (ZipFile file = new ZipFile(zip.toFile())) {
      for (ZipEntry entry : file.stream().toList()) {
        Files.copy(file.getInputStream(entry), folder.resolve(entry.getName()));
      }
    }
    return folder;
  }
}
