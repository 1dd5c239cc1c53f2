package io.howdah.hive.internal;

import io.howdah.InvalidInputException;
import io.howdah.hive.HiveScript;
import io.howdah.hive.internal.script.Parameters;
import io.howdah.hive.internal.script.ScriptText;
import io.howdah.hive.internal.script.Splitter;
import io.howdah.hive.internal.script.Statement;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Statements that are ready to run, with the variables and the time limit that go with them. */
record Program(
    String name,
    List<Statement> statements,
    Map<String, String> hivevars,
    Map<String, String> hiveconfs,
    Optional<Duration> timeLimit) {

  static Program of(String hql, @Nullable Object @Nullable [] parameters) {
    // A lone null argument arrives as no array at all.
    List<@Nullable Object> values =
        parameters == null ? Collections.singletonList(null) : Arrays.asList(parameters);
    ScriptText text = ScriptText.of(hql);
    return new Program(
        text.name(),
        Parameters.bind(Splitter.split(text), values),
        Map.of(),
        Map.of(),
        Optional.empty());
  }

  static Program of(HiveScript script) {
    ScriptText text = new ScriptText(script.name(), script.text(), script.location().orElse(null));
    return new Program(
        script.name(),
        Splitter.split(text),
        script.hivevars(),
        script.hiveconfs(),
        script.timeLimit());
  }

  /** Runs all statements, and prints their rows. Says whether it got to the end without an exit. */
  boolean print(EmbeddedCliDriver driver) {
    return within(driver, () -> driver.run(statements, statements.size()));
  }

  /** Runs all statements, and hands the last one's open result to the reader. */
  <T> T read(EmbeddedCliDriver driver, Function<Result, T> reader) {
    if (statements.isEmpty()) {
      throw new InvalidInputException(name, List.of("it holds no statement, so it has no rows."));
    }
    int last = statements.size() - 1;
    return within(
        driver,
        () ->
            reader.apply(
                driver.run(statements.subList(0, last), statements.size())
                    ? driver.open(statements.get(last))
                    : Result.ofLines(List.of())));
  }

  private <T> T within(EmbeddedCliDriver driver, Supplier<T> work) {
    EmbeddedState state = driver.state();
    Execution execution = state.execution();
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(Threads.named("hive-time-limit"));
    try (Scope unused = Scope.of(state, hivevars, hiveconfs)) {
      timeLimit.ifPresent(
          limit -> {
            Runnable stop =
                () ->
                    execution.stop(
                        "it reached its time limit of " + limit.toMillis() / 1000.0 + " s");
            var unusedFuture =
                timer.schedule(stop, TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS);
          });
      return work.get();
    } finally {
      timer.shutdownNow();
    }
  }
}
