package io.howdah.hive.internal;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.hadoop.internal.HadoopDiagnoses;
import io.howdah.hive.HqlException;
import io.howdah.hive.internal.metastore.Reconnections;
import io.howdah.hive.internal.script.Statement;
import io.howdah.internal.Secrets;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;

/** Says why a statement failed. */
final class HiveDiagnoses {
  private static final Pattern PLACE = Pattern.compile("\\b[Ll]ine (\\d{1,9}):\\d+");

  private static final String IN_DOUBT =
      "the connection to the metastore broke, so the statement may have taken effect.";
  private static final String LOOK_FIRST = "look at the table before you run the statement again.";

  private static final DiagnosisTable TABLE =
      new DiagnosisTable(
              row("TTransportException", IN_DOUBT, LOOK_FIRST),
              row(
                  "No privilege '(\\w+)' found for (?:in|out)puts \\{ ?(.*?)}",
                  "the user has no $1 privilege on $2.",
                  "grant it. If it is granted to a group, Hive asks this machine for the user's groups: name them with EmbeddedHive.builder(cluster).groups(...)."),
              row(
                  "ParseException (?:line|\\[Error)",
                  "the statement is not valid HQL.",
                  "correct it at the place that Hive names. A reserved word needs backticks to be a name."),
              row(
                  "Table not found '?([\\w.]+)",
                  "there is no table $1.",
                  "create it, correct its name, or USE its database."),
              row(
                  "Invalid (?:table alias or )?column reference '?([^':\\s]+)",
                  "the tables in scope have no column $1.",
                  "correct the name. Text needs quotes, or a ? parameter."),
              row(
                  "Invalid function '?([\\w.]+)",
                  "there is no function $1.",
                  "correct the name, or declare it with CREATE TEMPORARY FUNCTION."),
              row(
                  "Database (?:does not exist: )(\\w+)",
                  "there is no database $1.",
                  "create it, or correct its name."),
              row(
                  "Class (\\S+) not found",
                  "the class $1 is not on this JVM's classpath.",
                  "correct its name, add it to your build, or ADD JAR first."),
              row(
                  "The output stream failed: .*",
                  "its rows could not be written, so the output is incomplete.",
                  "mend the stream that was given to out(), and run the statement again."))
          .then(HadoopDiagnoses.TABLE);

  private HiveDiagnoses() {}

  /** Does a statement's work, and turns any failure into an {@link HqlException}. */
  static <T> T guard(Statement statement, EmbeddedState state, Callable<T> work) {
    BooleanSupplier reconnected = Reconnections.watch();
    try {
      return work.call();
    } catch (HqlException e) {
      throw e;
    } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
      Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
      int below = place.find() ? Math.max(0, Integer.parseInt(place.group(1)) - 1) : 0;
      int lines = (int) statement.written().lines().count();
      Diagnosis diagnosis = diagnose(e, state.execution());
      if (reconnected.getAsBoolean() && !diagnosis.cause().contains(IN_DOUBT)) {
        diagnosis =
            Diagnosis.of(
                diagnosis.cause() + " Before that, " + IN_DOUBT, diagnosis.evidence(), LOOK_FIRST);
      }
      throw statement.failure(below < lines ? below : 0, diagnosis, e);
    }
  }

  private static Diagnosis diagnose(Throwable failure, Execution execution) {
    Optional<String> stopped = execution.stoppedBecause();
    if (stopped.isPresent()) {
      return Diagnosis.of(
          "the statement was stopped, because " + stopped.get() + ".",
          "",
          "the statements before it have taken effect; run the rest again if you need them.");
    }
    List<Throwable> causes = StackTraces.causes(failure);
    for (Throwable cause : causes) {
      if (cause instanceof HowdahException ours) {
        return DiagnosisTable.of(ours);
      }
    }
    String messages = causes.stream().map(HiveDiagnoses::words).collect(Collectors.joining("\n"));
    String tasks = execution.evidence();
    return TABLE
        .find(String.join("\n", messages, tasks, execution.complaints()))
        .orElseGet(() -> unknown(failure, tasks, execution.complaints()));
  }

  /** The text of Hive's outermost exception is a list of codes. */
  private static String words(Throwable failure) {
    return failure instanceof CommandProcessorException
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }

  private static Diagnosis unknown(Throwable failure, String tasks, String complaints) {
    String message = Secrets.mask(Objects.toString(failure.getMessage(), ""));
    boolean refused =
        failure instanceof CommandProcessorException
            && !message.isEmpty()
            && !message.contains("Execution Error");
    if (refused) {
      return Diagnosis.of("Hive refused the statement.", message, "correct what Hive names.");
    }
    // Tez puts its tasks' traces into a message, and a bare return code has none worth showing.
    boolean bare = failure instanceof CommandProcessorException && failure.getCause() == null;
    String traces = tasks + message + "\n" + (bare ? "" : ExceptionUtils.getStackTrace(failure));
    String evidence =
        StackTraces.find(traces)
            .map(
                thrown ->
                    thrown.usersFrame().filter(frame -> frame.startsWith("io.howdah.")).isPresent()
                        ? Secrets.mask(thrown.exception())
                        : thrown.toString())
            .orElse(Secrets.mask((tasks + complaints).isBlank() ? message : tasks + complaints));
    return Diagnosis.of(
        "the statement failed while it ran.",
        evidence,
        "correct the code or the data that the evidence names.");
  }
}
