package io.howdah.internal.run;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.OutcomeUnknownException;
import io.howdah.ProgressListener;
import io.howdah.Run;
import io.howdah.RunFailedException;
import io.howdah.RunStatus;
import io.howdah.RunTimeoutException;
import io.howdah.UnreachableException;
import io.howdah.internal.Mutex;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one implementation of {@link Run}. A module says how to ask its system, and this class does
 * the waiting, the listeners and the exceptions.
 */
public abstract class BaseRun implements Run {
  private static final Logger LOG = LoggerFactory.getLogger(Run.class);
  private static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);

  private final String id;
  private final Poller poller;
  private final Mutex fetching = new Mutex();
  private final List<ProgressListener> listeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable RunStatus last;
  private volatile @Nullable Diagnosis diagnosis;

  protected BaseRun(String id, Poller poller) {
    this.id = id;
    this.poller = poller;
  }

  /**
   * Asks the system once. Calls do not overlap, and stop after a final status.
   *
   * @throws UnreachableException if there is no answer, and there may be one later
   */
  protected abstract RunStatus fetch();

  /** Explains a run that failed or was cancelled. */
  protected abstract Diagnosis diagnose(RunStatus status);

  /** Stops the run, which may have ended in the meantime. */
  protected abstract void kill();

  /** A reader at the start of the logs. */
  protected abstract LogTail tail();

  /** The exception behind a failure in this JVM, to chain to {@link RunFailedException}. */
  protected @Nullable Throwable failure() {
    return null;
  }

  /** How long {@link #followLogs} rests between two reads. */
  protected Duration tailInterval() {
    return Duration.ofMillis(250);
  }

  /** What to add to a {@link RunTimeoutException} about a run in this status. */
  protected String whyUnfinished(RunStatus status) {
    return status.message();
  }

  /** Has the status fetched at once, for a run in this JVM that knows when it changes. */
  protected final void changed() {
    poller.wake(this);
  }

  @Override
  public final String id() {
    return id;
  }

  @Override
  public final RunStatus status() {
    return fetching.call(this::refresh);
  }

  private RunStatus refresh() {
    RunStatus before = last;
    if (before != null && before.state().isFinal()) {
      return before;
    }
    RunStatus now = fetch();
    if (before == null || before.state() != now.state()) {
      LOG.info("{}", now);
    }
    if (!now.equals(before)) {
      listeners.forEach(listener -> tell(listener, now));
    }
    last = now;
    return now;
  }

  @Override
  public final RunStatus await() {
    return await(FOREVER);
  }

  @Override
  public final RunStatus await(Duration limit) {
    CompletableFuture<RunStatus> end = end();
    if (!Threads.waitFor(end, limit)) {
      throw timeout(limit);
    }
    RunStatus status = Threads.join(end);
    return switch (status.state()) {
      case SUCCEEDED -> status;
      case UNKNOWN ->
          throw new OutcomeUnknownException(
              id,
              (status.title()
                      + " is unknown to the system, so nobody can tell how it ended. "
                      + status.message())
                  .strip(),
              null);
      default -> throw new RunFailedException(status, diagnosis(status), failure());
    };
  }

  @Override
  public final CompletableFuture<RunStatus> completion() {
    return poller.handOver(end());
  }

  /** Reads a tail into memory. A module whose logs can be large streams them instead. */
  @Override
  public Stream<String> logs() {
    Stream.Builder<String> lines = Stream.builder();
    tail().drain(lines, status().state().isFinal());
    return lines.build();
  }

  @Override
  public final void followLogs(Consumer<String> line) {
    CompletableFuture<RunStatus> end = end();
    LogTail tail = tail();
    Outage outage = poller.outage(this);
    while (true) {
      boolean ended = end.isDone() && Threads.join(end).state().isFinal();
      try {
        tail.drain(line, ended);
        if (ended) {
          return;
        }
        outage.over();
        Threads.waitFor(end, tailInterval());
      } catch (UnreachableException e) {
        outage.endure(e);
        Threads.sleep(tailInterval());
      }
    }
  }

  @Override
  public final void cancel() {
    if (!status().state().isFinal()) {
      kill();
      changed();
    }
  }

  @Override
  public Run onProgress(ProgressListener listener) {
    fetching.run(
        () -> {
          listeners.add(listener);
          Optional.ofNullable(last).ifPresent(status -> tell(listener, status));
        });
    var unused = end();
    return this;
  }

  @Override
  public String toString() {
    return Objects.toString(last, "Run " + id);
  }

  private CompletableFuture<RunStatus> end() {
    RunStatus seen = last;
    return seen != null && seen.state().isFinal()
        ? CompletableFuture.completedFuture(seen)
        : poller.watch(this);
  }

  private Diagnosis diagnosis(RunStatus status) {
    Diagnosis known = diagnosis;
    if (known == null) {
      try {
        known = diagnose(status);
        diagnosis = known;
      } catch (HowdahException e) {
        // The outcome is certain, and must not be hidden by a failure to explain it.
        return Diagnosis.of(
            "the details could not be fetched. " + e.getMessage(),
            status.message(),
            "read the run's logs.");
      }
    }
    return known;
  }

  private RunTimeoutException timeout(Duration limit) {
    RunStatus seen = last;
    String why = seen == null ? "" : whyUnfinished(seen);
    return new RunTimeoutException(
        id,
        (seen == null
                ? "Run " + id + " gave no status"
                : seen.title() + " is still " + seen.state())
            + " after "
            + limit.toMillis() / 1000.0
            + " s. It goes on: await it again, or cancel it."
            + (why.isEmpty() ? "" : "\n  " + why));
  }

  private static void tell(ProgressListener listener, RunStatus status) {
    try {
      listener.onProgress(status);
    } catch (RuntimeException e) {
      LOG.warn("A progress listener of {} threw", status.title(), e);
    }
  }
}
