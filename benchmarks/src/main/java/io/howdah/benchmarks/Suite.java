package io.howdah.benchmarks;

import java.util.function.Predicate;

/** One module's benchmarks, which start the servers that they need. */
public interface Suite {
  /** Runs the parts whose names are wanted. */
  void run(Report report, Predicate<String> wanted) throws Exception;
}
