package io.howdah.benchmarks.hive;

import io.howdah.benchmarks.Report;
import java.util.List;

/** Two warm Hives take turns at the {@link Workload}. */
record Bulk(Report report, Conversation howdah, Conversation stock) {
  void rows() throws Exception {
    List<String> doors = List.of("cli", "query", "stream");
    for (String door : doors) {
      rows(door, 10, 10, 15);
    }
    for (String door : doors) {
      report.growth(
          "100,000 rows through `" + door + "`",
          rows(door, 100_000, 6, 9),
          rows(door, 1_000_000, 2, 7));
    }
  }

  void statements() throws Exception {
    report.growth("a script of 100 statements", script(100, 3, 3), script(1000, 0, 2));
    compare("a GROUP BY of 1,000,000 rows", "group 1000000", 1, 2);
  }

  private Report.Cost rows(String door, int rows, int warmUps, int rounds) throws Exception {
    return compare(
        Report.count(rows) + " rows through `" + door + "`", door + " " + rows, warmUps, rounds);
  }

  private Report.Cost script(int statements, int warmUps, int rounds) throws Exception {
    return compare(
        "a script of " + Report.count(statements) + " statements",
        "script " + statements,
        warmUps,
        rounds);
  }

  private Report.Cost compare(String work, String request, int warmUps, int rounds)
      throws Exception {
    return report.par(work, warmUps, rounds, howdah.side(request), stock.side(request));
  }
}
