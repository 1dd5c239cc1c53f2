package io.howdah.benchmarks;

import java.util.List;
import java.util.Locale;

/**
 * Runs every suite, or those that {@code -Dbenchmark=yarn,livy} names, and prints a row for each
 * target.
 */
public final class Benchmarks {
  private static final List<String> SUITES =
      List.of("Yarn", "Livy", "Hive", "Streaming", "Azkaban");

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    String wanted = System.getProperty("benchmark", "");
    Report report = new Report(System.out);
    for (String name : wanted.isBlank() ? SUITES : List.of(wanted.split(","))) {
      // "yarn:libraries" runs one part of a suite.
      String[] suiteAndPart = name.strip().split(":", 2);
      String suite =
          SUITES.stream()
              .filter(suiteAndPart[0]::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "There is no benchmark " + name + ". Choose from " + SUITES));
      // By name, so that a suite's engine is loaded only when it runs.
      Class.forName(
              "io.howdah.benchmarks." + suite.toLowerCase(Locale.ROOT) + "." + suite + "Suite")
          .asSubclass(Suite.class)
          .getConstructor()
          .newInstance()
          .run(report, part -> suiteAndPart.length == 1 || suiteAndPart[1].equals(part));
    }
  }
}
