package io.howdah.azkaban.internal.run;

import static io.howdah.internal.run.DiagnosisTable.row;

import com.google.common.collect.EvictingQueue;
import io.howdah.Diagnosis;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.azkaban.FlowRun;
import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStatus;
import io.howdah.internal.Secrets;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says where a run of a flow stands and why it failed, for runs here and on the server alike. */
public final class FlowOutcomes {
  private static final int LINES_READ = 400;
  private static final int LINES_SHOWN = 10;

  /** The server puts a time, the job's name and a level before each line. */
  private static final Pattern LOG_PREFIX =
      Pattern.compile("^\\d\\d-\\d\\d-\\d{4} [\\d:]{8} \\S+ .+? (INFO|WARN|ERROR|DEBUG) - ");

  private static final Pattern EXIT = Pattern.compile("Process exited with code (\\d+)");
  private static final Pattern START = Pattern.compile("Command: .*|Spawned process with id \\d+");

  /** The server lists all of a job's settings in these lines, secrets among them. */
  private static final Pattern SETTINGS =
      Pattern.compile("all props for the job: |Environment variables: ");

  private static final String CANNOT_START =
      "install the program, or give its full path. A script in the project is not executable, so"
          + " put sh before it.";

  private static final DiagnosisTable TABLE =
      new DiagnosisTable(
          row(
              "Could not find variable substitution for variable\\(s\\) \\[(?:.*->)?([\\w.]+)]",
              "uses ${$1}, which nothing defines.",
              "set $1 in the project, give it as a parameter, or have a direct parent output it."),
          row(
              "Circular variable substitution",
              "has a property that is defined by itself.",
              "give one of the properties another name."),
          row(
              "Expression .* not well formed",
              "has a $(...), which Azkaban reads as JEXL.",
              "move shell substitutions to a script."),
          row(
              "Missing required property '([^']+)'",
              "lacks the property $1.",
              "set $1 on the job, or give it as a parameter."),
          row(
              "(?m)Failed to build job executor for job .*null$|Job type .* is unrecognized",
              "has a type that the server does not know.",
              "correct the type, or have its plug-in installed."),
          // Recent servers log no reason. They only end the job before it has a process.
          row(
              "(?m)^Command: (\\S+)(?=.*\\n"
                  + "Working directory: .*\\n"
                  + "Azkaban job executor finished with: null)",
              "could not start $1.",
              CANNOT_START),
          row("Cannot run program \"([^\"]+)\"", "could not start $1.", CANNOT_START),
          row(
              "(?:ClassNotFoundException:|Could not find or load main class) (\\S+)",
              "could not load the class $1.",
              "give the job as a class, or add its jar to the project and to the job's classpath."),
          row(
              "NoSuchMethodException: (\\S+)\\.(\\w+)\\(\\)",
              "has no public method $2() in $1.",
              "add that method. For a class with a main method, use FlowJob.javaProcess."),
          row(
              "java\\.lang\\.OutOfMemoryError",
              "ran out of memory.",
              "raise the job's Xmx, which is 256M by default."));

  private FlowOutcomes() {}

  /**
   * Azkaban calls a flow KILLED when {@code cancelImmediately} ends it, which is a failure.
   *
   * @param jobs is asked only once the flow has ended
   */
  public static RunStatus.Builder status(
      String flow, JobState state, Supplier<List<JobStatus>> jobs) {
    List<String> failed =
        state.isFinal() && !state.isSuccess() ? named(JobState.FAILED, jobs.get()) : List.of();
    RunState runState =
        switch (state) {
          case READY, DISPATCHING, PREPARING, QUEUED -> RunState.QUEUED;
          case RUNNING, PAUSED, KILLING, FAILED_FINISHING, DISABLED -> RunState.RUNNING;
          case SUCCEEDED, FAILED_SUCCEEDED, SKIPPED -> RunState.SUCCEEDED;
          case FAILED, EXECUTION_STOPPED -> RunState.FAILED;
          case KILLED, CANCELLED -> failed.isEmpty() ? RunState.CANCELLED : RunState.FAILED;
        };
    String message = state == JobState.PAUSED ? "The execution is paused." : "";
    return RunStatus.builder("Flow \"" + flow + "\"", runState)
        .systemState(state.name())
        .message(failed.isEmpty() ? message : "Failed jobs: " + String.join(", ", failed));
  }

  /** Explains a run by the log of the job that failed first. */
  public static Diagnosis diagnose(RunStatus status, FlowRun run) {
    List<JobStatus> jobs = run.jobs();
    List<String> failed = named(JobState.FAILED, jobs);
    if (failed.isEmpty()) {
      return withoutFailedJob(status, jobs);
    }
    String job = failed.get(0);
    EvictingQueue<String> tail = EvictingQueue.create(LINES_READ);
    try (Stream<String> lines = run.logs(job)) {
      lines
          .map(line -> LOG_PREFIX.matcher(line).replaceFirst(""))
          .filter(line -> !SETTINGS.matcher(line).lookingAt())
          .forEach(tail::add);
    }
    Diagnosis found = explain(job, List.copyOf(tail));
    String others =
        failed.size() == 1
            ? ""
            : " These failed too: " + String.join(", ", failed.subList(1, failed.size())) + ".";
    return Diagnosis.of(
        "job \"" + job + "\" " + found.cause() + others,
        Secrets.mask(found.evidence()),
        found.fix());
  }

  private static Diagnosis explain(String job, List<String> lines) {
    int start = lines.size();
    while (start > 0 && !START.matcher(lines.get(start - 1)).matches()) {
      start--;
    }
    List<String> last = lines.subList(start, lines.size());
    String log = String.join("\n", lines.subList(Math.max(0, start - 1), lines.size()));
    String fix = "read its whole log with run.logs(\"" + job + "\").";
    // What follows the process's own output is the runner's report of its end.
    List<String> output =
        last.stream()
            .takeWhile(line -> !line.startsWith("Process with id ") && !EXIT.matcher(line).find())
            .toList();
    Matcher exit = EXIT.matcher(log);
    String shown =
        String.join("\n", output.subList(Math.max(0, output.size() - LINES_SHOWN), output.size()));
    return TABLE
        .find(log)
        .or(
            () ->
                StackTraces.find(String.join("\n", output))
                    .map(thrown -> Diagnosis.of("threw an exception.", thrown.toString(), fix)))
        .orElseGet(
            () ->
                Diagnosis.of(
                    exit.find() ? "exited with code " + exit.group(1) + "." : "failed.",
                    shown,
                    fix));
  }

  private static Diagnosis withoutFailedJob(RunStatus status, List<JobStatus> jobs) {
    if (status.state() == RunState.FAILED) {
      return Diagnosis.of(
          "Azkaban ended it, though no job failed.",
          "Its state is " + status.systemState() + ".",
          "read run.logs(), and the executor's own log.");
    }
    List<String> killed = named(JobState.KILLED, jobs);
    return killed.isEmpty()
        ? Diagnosis.of(
            "it was stopped, or a condition kept a last job from running, which Azkaban counts as a"
                + " kill.",
            "Never started: " + String.join(", ", named(JobState.CANCELLED, jobs)),
            "join conditional branches in a last job with the condition one_success.")
        : Diagnosis.of(
            "it was stopped while jobs ran.",
            "Killed: " + String.join(", ", killed),
            "submit it again if that was not meant.");
  }

  /** In the order in which they ended. */
  private static List<String> named(JobState state, List<JobStatus> jobs) {
    return jobs.stream()
        .filter(job -> job.state() == state && JobSnapshot.isJob(job))
        .sorted(Comparator.comparing(job -> job.ended().orElse(Instant.MAX)))
        .map(JobStatus::name)
        .toList();
  }
}
