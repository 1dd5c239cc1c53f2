package io.howdah.benchmarks;

import java.io.PrintStream;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The JVM of one suite, which so inherits no thread, heap or compiled code from another. Its
 * arguments are the suite's class and perhaps a part. Run it directly in order to profile.
 */
public final class SuiteProcess {
  /** Tells the rows from whatever the engines print. */
  static final String ROW = "row\t";

  private SuiteProcess() {}

  public static void main(String[] args) {
    PrintStream out = System.out;
    try {
      run(args, new Report(row -> out.println("\n" + ROW + row.tabSeparated())));
    } catch (Exception | Error e) {
      e.printStackTrace(out);
      System.exit(1);
    }
    // A peer may leave threads behind.
    System.exit(0);
  }

  private static void run(String[] args, Report report) throws Exception {
    Set<String> parts = new LinkedHashSet<>();
    Class.forName(args[0])
        .asSubclass(Suite.class)
        .getConstructor()
        .newInstance()
        .run(
            report,
            part -> {
              parts.add(part);
              return args.length == 1 || args[1].equals(part);
            });
    if (args.length > 1 && !parts.contains(args[1])) {
      throw new IllegalArgumentException("There is no part " + args[1] + ". Choose from " + parts);
    }
  }
}
