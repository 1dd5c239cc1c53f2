package io.howdah.livy.internal;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.internal.Secrets;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.StackTraces;
import io.howdah.livy.Livy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out why a batch failed. In cluster mode the driver's exception is not in Livy's log. */
final class Inquest {
  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);
  private static final int LOG_BYTES = 1 << 18;
  private static final int LAST_LINES = 8;

  /** Where the exception that ended the driver begins. Those before it may have been handled. */
  private static final Pattern FATAL =
      Pattern.compile("Exception in thread \"main\"|User class threw exception");

  private static final Pattern PYTHON =
      Pattern.compile("(?m)^ +(File \".*\", line \\d+.*)\\n(?:    .*\\n)*+([\\w.]+(?:: .*)?)$");

  private final Servers servers;
  private final Trail trail;

  Inquest(Servers servers, Trail trail) {
    this.servers = servers;
    this.trail = trail;
  }

  Diagnosis explain(RunStatus status) {
    if (status.state() == RunState.CANCELLED) {
      return Diagnosis.of(
          "it was killed before its end.",
          trail.application().map(YarnApi.Application::diagnostics).orElse(""),
          "submit it again if you need it.");
    }
    if (status.message().equals(Judge.NEVER_STARTED)) {
      return Diagnosis.of(
          Judge.NEVER_STARTED,
          "",
          "delete it. The reason went to whoever submitted it, and is in Livy's own log.");
    }
    String livys = tryToRead(() -> String.join("\n", trail.keepLog()));
    String yarns = trail.application().map(YarnApi.Application::diagnostics).orElse("");
    List<String> logs = new ArrayList<>(List.of(yarns, livys));
    if (thrown(logs).flatMap(StackTraces.Thrown::usersFrame).isEmpty()) {
      logs.add(0, tryToRead(this::driversLog));
    }
    Optional<StackTraces.Thrown> thrown = thrown(logs);
    String all = String.join("\n", logs).strip();
    Optional<Diagnosis> known =
        LivyDiagnoses.FAILURES.find(thrown.map(StackTraces.Thrown::exception).orElse(all));
    if (thrown.isPresent()) {
      String evidence = thrown.get().toString();
      return known
          .or(
              () ->
                  thrown.get().usersFrame().isEmpty()
                      ? LivyDiagnoses.FAILURES.find(all)
                      : Optional.empty())
          .map(found -> Diagnosis.of(found.cause(), evidence, found.fix()))
          .orElseGet(
              () ->
                  Diagnosis.of(
                      "it threw an exception.",
                      evidence,
                      "correct the job or its input; the evidence is the root of the stack trace."));
    }
    return known.orElseGet(() -> unexplained(all));
  }

  private Diagnosis unexplained(String log) {
    List<String> lines = log.lines().toList();
    String last =
        Secrets.mask(
            String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size())));
    if (trail.driver().isPresent() && servers.master().isEmpty()) {
      return Diagnosis.of(
          "the driver " + trail.driver().get().id() + " failed on the standalone master.",
          last,
          "read its stderr on the worker, or set "
              + Keys.SPARK_WEB.name()
              + " so that its exception is quoted here.");
    }
    return Diagnosis.of(
        "it ended with an error, and its log shows no exception.",
        last,
        "look for a call of System.exit. If the log stops early, the job printed bytes that Livy could not decode: print UTF-8, and run Livy with a UTF-8 LANG.");
  }

  private String driversLog() {
    return trail
        .askMaster()
        .flatMap(driver -> servers.master().map(master -> master.logEnd(driver, LOG_BYTES)))
        .or(
            () ->
                trail
                    .application()
                    .flatMap(
                        app ->
                            servers
                                .yarn()
                                .map(
                                    yarn ->
                                        yarn.driverLog(app, "stderr", LOG_BYTES)
                                            + "\n"
                                            + yarn.driverLog(app, "stdout", LOG_BYTES))))
        .orElse("");
  }

  /**
   * The best of the logs' exceptions: one that passes through the user's code, or else the first.
   */
  private static Optional<StackTraces.Thrown> thrown(List<String> logs) {
    List<StackTraces.Thrown> found = logs.stream().flatMap(log -> thrown(log).stream()).toList();
    return found.stream()
        .filter(thrown -> thrown.usersFrame().isPresent())
        .findFirst()
        .or(() -> found.stream().findFirst());
  }

  static Optional<StackTraces.Thrown> thrown(String log) {
    Optional<StackTraces.Thrown> python =
        PYTHON
            .matcher(log)
            .results()
            .reduce((first, second) -> second)
            .map(last -> new StackTraces.Thrown(last.group(2), Optional.of(last.group(1))));
    Matcher fatal = FATAL.matcher(log);
    return fatal.find() && python.isEmpty()
        ? StackTraces.find(log.substring(fatal.start()))
        : python.or(() -> StackTraces.find(log));
  }

  /** One source that cannot be read must not hide what the others say. */
  private String tryToRead(Supplier<String> source) {
    try {
      return source.get();
    } catch (HowdahException e) {
      LOG.warn("A log of {} could not be read. {}", trail.id(), e.getMessage());
      return "";
    }
  }
}
