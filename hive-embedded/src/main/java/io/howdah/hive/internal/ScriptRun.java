package io.howdah.hive.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.Diagnosis;
import io.howdah.ProgressListener;
import io.howdah.Run;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.hive.HiveRun;
import io.howdah.hive.HqlException;
import io.howdah.internal.Digests;
import io.howdah.internal.run.BaseRun;
import io.howdah.internal.run.LogTail;
import io.howdah.internal.run.Poller;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A program on a session's thread, as a {@link Run}. */
final class ScriptRun extends BaseRun implements HiveRun {
  private final String label;
  private final List<String> lines = new ArrayList<>();
  private final Execution execution = new Execution(this::addLine);
  private final AtomicReference<RunState> state = new AtomicReference<>(RunState.QUEUED);
  private volatile boolean cancelled;
  private volatile @Nullable Throwable failure;

  private ScriptRun(Poller poller, Program program) {
    super("hive-" + Digests.random(), poller);
    this.label = "Hive run of \"" + program.name() + "\"";
  }

  static HiveRun start(Session session, Poller poller, Program program) {
    ScriptRun run = new ScriptRun(poller, program);
    var unused = session.submit(run.execution, driver -> run.perform(program, driver));
    return run;
  }

  private Program perform(Program program, EmbeddedCliDriver driver) {
    if (state.compareAndSet(RunState.QUEUED, RunState.RUNNING)) {
      changed();
      try {
        program.print(driver);
        state.set(RunState.SUCCEEDED);
      } catch (RuntimeException | Error e) {
        failure = e;
        execution.log(e.toString());
        state.set(cancelled ? RunState.CANCELLED : RunState.FAILED);
      }
      changed();
    }
    return program;
  }

  private void addLine(String line) {
    synchronized (lines) {
      lines.add(line);
    }
  }

  @Override
  protected RunStatus fetch() {
    RunStatus.Builder status = RunStatus.builder(label, requireNonNull(state.get()));
    execution.describeTo(status);
    return status.build();
  }

  @Override
  protected Diagnosis diagnose(RunStatus status) {
    if (failure instanceof HqlException hql) {
      Diagnosis known = hql.diagnosis();
      return Diagnosis.of(
          "at line " + hql.line() + " of " + hql.script() + ", " + known.cause(),
          known.evidence(),
          known.fix());
    }
    return failure == null
        ? Diagnosis.of("it had not begun.", "", "submit it again if you need it.")
        : Diagnosis.of(
            "Hive could not go on.", String.valueOf(failure), "read this exception's cause.");
  }

  @Override
  protected @Nullable Throwable failure() {
    return failure;
  }

  @Override
  protected void kill() {
    cancelled = true;
    state.compareAndSet(RunState.QUEUED, RunState.CANCELLED);
    execution.stop("its run was cancelled");
  }

  @Override
  protected LogTail tail() {
    AtomicInteger read = new AtomicInteger();
    return (reader, ended) -> {
      List<String> fresh;
      synchronized (lines) {
        fresh = List.copyOf(lines.subList(read.getAndSet(lines.size()), lines.size()));
      }
      fresh.forEach(reader);
    };
  }

  @Override
  public HiveRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }
}
