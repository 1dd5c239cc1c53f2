package io.howdah.azkaban.internal.local;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import io.howdah.HowdahException;
import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStub;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Variables;
import io.howdah.internal.Threads;
import io.howdah.internal.pack.Classpath;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the attempts of one run's jobs, each by its stub or its type. An interrupt stops one. */
final class Attempts {
  private static final Logger LOG = LoggerFactory.getLogger(LocalFlows.class);

  private final Plan plan;
  private final Path privateFiles;
  private final ClassLoader loader = Classpath.callersLoader();
  private final Map<Step, Integer> numbers = new HashMap<>();

  record Result(JobState state, Map<String, String> outputs, boolean retry) {}

  Attempts(Plan plan, Path privateFiles) {
    this.plan = plan;
    this.privateFiles = privateFiles;
    plan.steps.forEach(step -> numbers.put(step, numbers.size()));
  }

  /** By number, since a job's name need not be fit for a file. */
  Path stem(Step step, int attempt) {
    return privateFiles.resolve(numbers.get(step) + "-" + attempt);
  }

  /** Never throws: whatever goes wrong is the job's failure. */
  Result run(Step step, int attempt, Map<String, String> properties) {
    Path stem = stem(step, attempt);
    try {
      if (attempt > 0) {
        backOff(stem, attempt, properties);
      }
      properties.put("azkaban.job.log.file", Attempt.logOf(stem).toString());
      Class<?> given = step.job.jobClass();
      ClassLoader classes =
          Objects.requireNonNullElse(given == null ? null : given.getClassLoader(), loader);
      Attempt job =
          new Attempt(
              step.job,
              Collections.unmodifiableMap(Variables.resolve(properties, false)),
              stem,
              classes);
      return new Result(JobState.SUCCEEDED, Map.copyOf(perform(step, job)), false);
    } catch (Throwable failure) {
      report(stem, failure);
      if (Boolean.parseBoolean(properties.getOrDefault("job.succeed.on.failure", "").strip())) {
        return new Result(JobState.FAILED_SUCCEEDED, Map.of(), false);
      }
      Integer retries = Ints.tryParse(properties.getOrDefault(JobTypes.RETRIES, "0").strip());
      return new Result(JobState.FAILED, Map.of(), retries != null && attempt < retries);
    }
  }

  private void backOff(Path stem, int attempt, Map<String, String> properties) {
    long millis = Long.parseLong(properties.getOrDefault(JobTypes.BACKOFF, "0"));
    boolean skip = plan.settings.skipBackoff();
    Attempt.log(
        stem,
        "Retry " + attempt + ", " + (skip ? "without the backoff of " : "after ") + millis + " ms");
    Threads.sleep(Duration.ofMillis(skip ? 0 : Math.max(0, millis)));
  }

  private Map<String, String> perform(Step step, Attempt attempt) throws Exception {
    JobStub stub = plan.settings.stubFor(step);
    if (stub != null) {
      attempt.log("A stub stands in for this job.");
      return stub.run(attempt.properties());
    }
    Path home = plan.directory.resolve(step.job.home().folder());
    if (!attempt.directory().normalize().startsWith(home)) {
      throw new HowdahException(
          "Specified working.dir is not valid. Azkaban takes only a folder inside the job's own.");
    }
    return switch (step.job.type()) {
      case JobTypes.NOOP -> Map.of();
      case JobTypes.COMMAND ->
          Processes.run(attempt, Commands.of(step.job.type(), attempt.properties()), line -> line);
      case JobTypes.HIVE -> HiveJobs.run(attempt, plan.settings.cluster());
      default -> JvmJobs.run(attempt, plan.settings.cluster());
    };
  }

  private static void report(Path stem, Throwable failure) {
    try {
      Attempt.log(
          stem,
          failure instanceof HowdahException
              ? String.valueOf(failure.getMessage())
              : Throwables.getStackTraceAsString(failure).strip());
    } catch (HowdahException e) {
      LOG.warn("A job failed, and its log cannot be written. {}", e.getMessage(), failure);
    }
  }
}
