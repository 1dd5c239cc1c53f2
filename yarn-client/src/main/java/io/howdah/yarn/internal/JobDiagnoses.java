package io.howdah.yarn.internal;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.hadoop.internal.HadoopDiagnoses;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Explains a job's end, from as few sources as will do: YARN's words, then the tasks', then the
 * logs.
 */
final class JobDiagnoses {
  private static final Logger LOG = LoggerFactory.getLogger(JobDiagnoses.class);
  private static final int MAX_LOG_CHARS = 4 << 20;
  private static final Pattern LOG_RECORD =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d [\\d:,]+ (\\w+) ");

  private static final DiagnosisTable TABLE =
      new DiagnosisTable(
              row(
                  "The job succeeded, but .* has changed since.*",
                  "its output was not published, because someone else changed the target while it ran.",
                  "compare the two folders, move the one that you want into place, and delete the hidden one."),
              row(
                  "The job succeeded, but its output .* is gone.*",
                  "its output was deleted before it could be published.",
                  "run the job again."),
              row(
                  "Type mismatch in (key|value) from map: expected (\\S+), received (\\S+)",
                  "the mapper writes a $1 of type $3, and the job says $2.",
                  "set the job's map output $1 class to $3."),
              row(
                  "Variable substitution depth too large: \\d+ \\$\\{"
                      + JobSecrets.TRAP
                      + "} (\\S+)",
                  "a task read $1 with Configuration.get, and Howdah keeps what looks like a secret out of job.xml.",
                  "read it with getPassword. Or name it in mapreduce.job.redacted-properties, which leaves it in job.xml and hides it on Hadoop's web pages."),
              row(
                  "Timed out after (\\d+) secs",
                  "a task reported no progress for $1 seconds.",
                  "call context.progress() in long steps, or raise mapreduce.task.timeout."))
          .then(HadoopDiagnoses.TABLE);

  private JobDiagnoses() {}

  static Diagnosis waiting(RunStatus status) {
    return Diagnosis.of(
        "YARN has no room for the job's master yet.",
        status.message(),
        "wait for other jobs to end, choose another queue, or lower yarn.app.mapreduce.am.resource.mb. If the queue is idle, check that NodeManagers are running, "
            + "and yarn.scheduler.capacity.maximum-am-resource-percent.");
  }

  static Diagnosis of(RunStatus status, Supplier<String> taskErrors, ContainerLogs logs) {
    if (status.state() == RunState.CANCELLED) {
      return cancelled(status);
    }
    Optional<Diagnosis> plain = TABLE.find(status.message());
    if (plain.isPresent()) {
      return plain.get();
    }
    StringBuilder text = new StringBuilder();
    List<Runnable> sources =
        List.of(
            () -> text.append(taskErrors.get()).append('\n'),
            () -> logs.masterLines(problemsInto(text)),
            () -> logs.plainLines(problemsInto(text)));
    for (Runnable source : sources) {
      try {
        source.run();
      } catch (HowdahException e) {
        LOG.debug("A source of evidence on {} is missing", status.title(), e);
      }
      boolean isLinkage =
          text.indexOf("UnsupportedClassVersionError") >= 0 || text.indexOf("memory limit") >= 0;
      if (isLinkage
          || StackTraces.find(text.toString())
              .flatMap(StackTraces.Thrown::usersFrame)
              .isPresent()) {
        break;
      }
    }
    return explain(text + "\n" + status.message(), status.message(), "run.logs()");
  }

  static Diagnosis cancelled(RunStatus status) {
    return Diagnosis.of(
        "someone stopped it.", status.message(), "submit it again if that was not intended.");
  }

  /** From text that holds stack traces. The summary is the evidence if it holds none. */
  static Diagnosis explain(String text, String summary, String log) {
    Optional<StackTraces.Thrown> thrown = StackTraces.find(text);
    Optional<StackTraces.Thrown> inUsersCode =
        thrown.filter(trace -> trace.usersFrame().isPresent());
    if (inUsersCode.isPresent()) {
      String evidence = inUsersCode.get().toString();
      return TABLE
          .find(evidence)
          .map(known -> Diagnosis.of(known.cause(), evidence, known.fix()))
          .orElseGet(
              () ->
                  Diagnosis.of(
                      "your code threw an exception.",
                      evidence,
                      "correct the code or its input. With ClusterConfig.local(dir) the job runs in your JVM, where breakpoints work."));
    }
    return TABLE
        .find(text)
        .orElseGet(
            () ->
                Diagnosis.of(
                    thrown.isPresent()
                        ? "a task or the job's master threw an exception."
                        : "Hadoop gives no exception for it.",
                    thrown.map(Object::toString).orElse(summary),
                    "read the lines around it in " + log + "."));
  }

  /** Keeps the log records that tell of a problem, with their stack traces. */
  private static Consumer<String> problemsInto(StringBuilder text) {
    AtomicBoolean keeping = new AtomicBoolean(true);
    return line -> {
      Matcher start = LOG_RECORD.matcher(line);
      if (start.lookingAt()) {
        keeping.set(
            start.group(1).matches("ERROR|FATAL")
                || line.contains("Exception running")
                || line.contains("Diagnostics report from")
                || line.contains("Error starting"));
      }
      if (keeping.get() && text.length() < MAX_LOG_CHARS) {
        text.append(line).append('\n');
      }
    };
  }
}
