package io.howdah.benchmarks.core;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Suite;
import io.howdah.internal.Folders;
import java.nio.file.Path;
import java.util.function.Predicate;

/** What needs no server. The parts are {@code config} and {@code package}. */
public final class CoreSuite implements Suite {
  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    Path scratch = Folders.temporary("benchmark");
    try {
      if (wanted.test("config")) {
        new Configs(report, scratch).compare();
      }
      if (wanted.test("package")) {
        new Packages(report, scratch).compare();
      }
    } finally {
      Folders.delete(scratch);
    }
  }
}
