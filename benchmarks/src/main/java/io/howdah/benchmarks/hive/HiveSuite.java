package io.howdah.benchmarks.hive;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.internal.Folders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Embedded Hive beside HiveRunner and the stock CliDriver, in child JVMs with no tuning flag on
 * either side. The parts are {@code tests}, {@code first}, {@code rows} and {@code statements}.
 */
public final class HiveSuite implements Suite {
  private static final int TEST_ROUNDS = 2;
  private static final String STOCK = "stock Hive";

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    Path folder = Folders.temporary("hive-benchmark");
    try {
      if (wanted.test("tests")) {
        tests(report, folder);
      }
      if (wanted.test("first")) {
        firstResult(report, folder);
      }
      boolean rows = wanted.test("rows");
      boolean statements = wanted.test("statements");
      if (rows || statements) {
        try (Conversation howdah = new Conversation("Howdah", Child.of(folder, HowdahHive.class));
            Conversation stock = new Conversation(STOCK, StockHive.child(folder))) {
          Bulk bulk = new Bulk(report, howdah, stock);
          if (rows) {
            bulk.rows();
          }
          if (statements) {
            bulk.statements();
          }
        }
      }
    } finally {
      Folders.delete(folder);
    }
  }

  private static void tests(Report report, Path folder) throws Exception {
    String java8 = System.getenv("JAVA8_HOME");
    if (java8 == null) {
      report.add(
          "20 HQL tests", "not run: JAVA8_HOME must name a JDK 8, for HiveRunner", "2.00x", false);
      return;
    }
    Child hiveRunner = HiveRunnerPeer.build(Path.of(java8), folder);
    List<Duration> ours = new ArrayList<>();
    List<Duration> theirs = new ArrayList<>();
    report.compare(
        "20 HQL tests, from JVM start",
        0,
        TEST_ROUNDS,
        testSide("Howdah", Child.of(folder, HowdahTests.class), ours),
        new Report.Peer(testSide("HiveRunner 6.1.0", hiveRunner, theirs), 2));
    report.add("one more HQL test", ours, "HiveRunner 6.1.0", theirs, 4);
  }

  private static Side testSide(String name, Child child, List<Duration> oneMore) {
    return new Side(
        name,
        () -> {
          List<Child.Lap> laps = child.run();
          Duration all = laps.get(laps.size() - 1).sinceStart();
          oneMore.add(all.minus(laps.get(0).sinceStart()).dividedBy(laps.size() - 1));
          return new Side.Sample(all, laps.stream().map(Child.Lap::result).toList());
        });
  }

  private static void firstResult(Report report, Path folder) throws Exception {
    report.compare(
        "Hive's first result, from JVM start",
        0,
        3,
        firstSide("Howdah", Child.of(folder, HowdahHive.class)),
        new Report.Peer(firstSide(STOCK, StockHive.child(folder)), 2));
  }

  private static Side firstSide(String name, Child child) {
    return new Side(
        name,
        () -> {
          Child.Lap lap = child.run("first").get(0);
          return new Side.Sample(lap.sinceStart(), lap.result());
        });
  }
}
