package io.howdah.streaming.internal.run;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.ProgressListener;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.RunTimeoutException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.BaseRun;
import io.howdah.internal.run.LogTail;
import io.howdah.internal.run.Poller;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.internal.checkpoint.Checkpoint;
import io.howdah.streaming.internal.kafka.Blackout;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.spark.StreamDiagnoses;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A stream as a run. A keeper thread sees the stream to its end and then frees its checkpoint, so
 * the final status means that the name can be submitted again.
 */
final class SparkRun extends BaseRun implements StreamRun {
  private static final Logger LOG = LoggerFactory.getLogger(StreamRun.class);
  private static final Duration TICK = Duration.ofMillis(50);
  private static final Duration RECHECK = Duration.ofMillis(2);

  private final String label;
  private final Execution execution;
  private final Checkpoint checkpoint;
  private final ClientSettings kafka;
  private final Journal journal = new Journal();
  private final CompletableFuture<RunState> outcome = new CompletableFuture<>();
  private volatile boolean stopping;
  private volatile boolean cancelled;
  private volatile @Nullable Throwable failure;

  SparkRun(
      String name,
      Execution execution,
      Checkpoint checkpoint,
      ClientSettings kafka,
      Poller poller) {
    super(execution.id(), poller);
    this.label = "Stream \"" + name + "\"";
    this.execution = execution;
    this.checkpoint = checkpoint;
    this.kafka = kafka;
  }

  void begin() {
    journal.write(label + " started, with its checkpoint in " + checkpoint.location());
    status();
    Threads.named("stream").newThread(this::keep).start();
  }

  private void keep() {
    try {
      while (!execution.awaitEnd(TICK)) {
        journal.note(execution::newBatches);
        checkpoint.loss().ifPresent(lost -> failure = lost);
        if (cancelled || failure != null || (stopping && execution.drain())) {
          execution.halt();
        }
      }
      journal.note(execution::newBatches);
      if (failure == null && !cancelled) {
        failure = execution.failure();
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    end();
  }

  private void end() {
    Throwable failed = failure;
    RunState state =
        failed != null ? RunState.FAILED : cancelled ? RunState.CANCELLED : RunState.SUCCEEDED;
    journal.write(
        label + " is " + state + (failed == null ? "" : ": " + StreamDiagnoses.trace(failed)));
    try (checkpoint) {
      execution.release();
    } catch (RuntimeException e) {
      LOG.warn("{} did not end cleanly", label, e);
    } finally {
      outcome.complete(state);
      status();
      changed();
    }
  }

  /** Waits without the poller, which is closed first. Says whether the run has ended. */
  boolean awaitEnd(Duration limit) {
    return Threads.waitFor(outcome, limit);
  }

  void askToStop() {
    stopping = true;
  }

  @Override
  public RunStatus stop() {
    askToStop();
    return await();
  }

  @Override
  public void awaitCaughtUp(Duration limit) {
    // On a thread of its own, since Kafka may take longer to answer than the limit allows.
    FutureTask<BooleanSupplier> target = new FutureTask<>(this::askForTarget);
    Threads.named("stream-target").newThread(target).start();
    BooleanSupplier caughtUp = () -> target.isDone() && Threads.join(target).getAsBoolean();
    try {
      if (!Threads.waitUntil(() -> outcome.isDone() || caughtUp.getAsBoolean(), RECHECK, limit)) {
        throw new RunTimeoutException(
            id(),
            "%s has not caught up after %s s. It goes on: see its lag() and processingRate(), and wait again."
                .formatted(label, limit.toMillis() / 1000.0));
      }
      if (outcome.isDone()) {
        await();
        long lag = Threads.waitFor(target, limit) && caughtUp.getAsBoolean() ? 0 : lag();
        if (lag > 0) {
          throw new HowdahException(
              label + " has ended " + lag + " records behind. Submit it again to go on.");
        }
      }
    } finally {
      target.cancel(true);
    }
  }

  private BooleanSupplier askForTarget() {
    Blackout blackout = new Blackout(kafka.outageLimit());
    Optional<BooleanSupplier> target = Optional.empty();
    while (target.isEmpty()) {
      target = blackout.outlast(execution::caughtUpWithNow);
    }
    return target.get();
  }

  @Override
  public long lag() {
    return execution.lag();
  }

  @Override
  public double inputRate() {
    return current().inputRate();
  }

  @Override
  public double processingRate() {
    return current().processingRate();
  }

  private Journal current() {
    journal.note(execution::newBatches);
    return journal;
  }

  @Override
  public Optional<StreamingQuery> query() {
    return execution.query();
  }

  @Override
  public StreamRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }

  @Override
  protected RunStatus fetch() {
    RunState state = outcome.getNow(RunState.RUNNING);
    return RunStatus.builder(label, state)
        .systemId(execution.id())
        .systemState(state == RunState.RUNNING && stopping ? "STOPPING" : state.name())
        .build();
  }

  @Override
  protected Diagnosis diagnose(RunStatus status) {
    Throwable failed = failure;
    return failed != null
        ? StreamDiagnoses.of(failed, kafka)
        : Diagnosis.of(
            "cancel() was called, or its Streaming was closed while a batch would not end.",
            "",
            "submit the same name again to go on. stop() ends a stream without an error.");
  }

  @Override
  protected @Nullable Throwable failure() {
    return failure;
  }

  @Override
  protected void kill() {
    cancelled = true;
  }

  @Override
  protected LogTail tail() {
    return current().tail();
  }
}
