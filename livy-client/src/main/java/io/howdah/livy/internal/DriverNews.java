package io.howdah.livy.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What spark-submit has logged about a driver that it handed to a standalone master.
 *
 * @param lastWord the driver's final state, if spark-submit waited for it
 */
record DriverNews(String id, @Nullable String lastWord) {
  private static final Pattern NAMED =
      Pattern.compile(
          "(?:Driver successfully submitted as |Submission successfully created as |^ *\"submissionId\" : \")([\\w-]+)");
  private static final Pattern ENDED =
      Pattern.compile("State of driver ([\\w-]+) is (FINISHED|FAILED|ERROR|KILLED), exiting");
  private static final Pattern HANDING_OVER =
      Pattern.compile("started service 'driverClient'|Submitting a request to launch a");

  static Optional<DriverNews> in(List<String> log) {
    for (int i = log.size() - 1; i >= 0; i--) {
      String line = log.get(i);
      // This runs for each line of each batch in a list, and a pattern is slow to say no.
      if (line.contains("ubmi")) {
        Matcher ended = ENDED.matcher(line);
        if (ended.find()) {
          return Optional.of(new DriverNews(ended.group(1), ended.group(2)));
        }
        Matcher named = NAMED.matcher(line);
        if (named.find()) {
          return Optional.of(new DriverNews(named.group(1), null));
        }
      }
    }
    return Optional.empty();
  }

  /** Whether the master may have the driver already, though its id has not been logged. */
  static boolean isImminent(List<String> log) {
    return in(log).isEmpty() && log.stream().anyMatch(HANDING_OVER.asPredicate());
  }

  /** Whether spark-submit tried the master's REST port, which it prints at any level of logging. */
  static boolean wentByRest(List<String> log) {
    return log.stream()
        .anyMatch(line -> line.startsWith("Running Spark using the REST application"));
  }

  /** Whether spark-submit ended because the worker could not run the driver. */
  static boolean couldNotRun(List<String> log) {
    return log.stream().anyMatch(line -> line.contains("Exception from cluster was"));
  }
}
