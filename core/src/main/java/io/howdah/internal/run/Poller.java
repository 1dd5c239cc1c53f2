package io.howdah.internal.run;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.RunStatus;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches all runs of one client on a few threads, however many runs there are. Thread-safe.
 *
 * <p>A run is polled at a fortieth of the time that it has been watched, so waiting adds about 2%
 * to a run of any length.
 */
public final class Poller implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
  private static final long QUICKEST = TimeUnit.MILLISECONDS.toNanos(25);
  private static final long SLOWEST = TimeUnit.SECONDS.toNanos(5);
  private static final int BACKOFF = 40;

  private final Duration outageLimit;
  private final Consumer<List<BaseRun>> beforeRound;
  private final ScheduledThreadPoolExecutor clock;
  private final ExecutorService workers;
  private final ExecutorService callbacks;
  private final Map<BaseRun, Watch> watches = new LinkedHashMap<>();
  private @Nullable Future<?> nextRound;
  private long nextRoundAt;
  private @Nullable Long silentSince;
  private boolean closed;

  /** The name goes into the names of the threads. */
  public Poller(String name, ClusterConfig config) {
    this(name, config, due -> {});
  }

  /** With a step that sees each round's runs first, and may fetch their states in one call. */
  public Poller(String name, ClusterConfig config, Consumer<List<BaseRun>> beforeRound) {
    this.outageLimit = Keys.OUTAGE_LIMIT.duration(config);
    this.beforeRound = beforeRound;
    this.clock = new ScheduledThreadPoolExecutor(1, Threads.named(name + "-clock"));
    this.clock.setRemoveOnCancelPolicy(true);
    this.workers = Threads.pool(name + "-poll", 4);
    this.callbacks = Threads.pool(name + "-callback", 2);
  }

  Outage outage(BaseRun run) {
    return new Outage(run.id(), outageLimit);
  }

  /** The run's final status. Users' code must not be chained to this future. */
  synchronized CompletableFuture<RunStatus> watch(BaseRun run) {
    if (closed) {
      return CompletableFuture.failedFuture(closedError(run));
    }
    Watch watch = watches.get(run);
    if (watch == null) {
      watch = new Watch(run);
      watches.put(run, watch);
      schedule(watch.due);
    }
    return watch.end;
  }

  /** A future for users, whose callbacks run where they cannot hold up the polling. */
  CompletableFuture<RunStatus> handOver(CompletableFuture<RunStatus> end) {
    CompletableFuture<RunStatus> theirs = new CompletableFuture<>();
    var unused =
        end.whenComplete(
            (status, failure) -> {
              Runnable complete =
                  failure == null
                      ? () -> theirs.complete(status)
                      : () -> theirs.completeExceptionally(failure);
              try {
                callbacks.execute(complete);
              } catch (RejectedExecutionException closing) {
                complete.run();
              }
            });
    return theirs;
  }

  /** Polls the run now, if it is being watched. */
  synchronized void wake(BaseRun run) {
    Watch watch = watches.get(run);
    if (watch != null) {
      watch.woken = true;
      watch.due = System.nanoTime();
      schedule(watch.due);
    }
  }

  private synchronized void schedule(long at) {
    if (closed || (nextRound != null && nextRoundAt - at <= 0)) {
      return;
    }
    if (nextRound != null) {
      nextRound.cancel(false);
    }
    nextRoundAt = at;
    nextRound = clock.schedule(this::round, at - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void round() {
    List<Watch> due = takeDue();
    if (due.isEmpty()) {
      return;
    }
    try {
      beforeRound.accept(due.stream().map(watch -> watch.run).toList());
    } catch (RuntimeException e) {
      LOG.debug("Each run will be polled by itself", e);
    }
    due.forEach(watch -> workers.execute(() -> poll(watch)));
  }

  /** Takes the runs that are nearly due as well, so that rounds are few and large. */
  private synchronized List<Watch> takeDue() {
    nextRound = null;
    long now = System.nanoTime();
    List<Watch> due = new ArrayList<>();
    for (Watch watch : watches.values()) {
      if (watch.busy) {
        continue;
      }
      if (watch.due - now <= watch.interval() / 2) {
        watch.busy = true;
        watch.woken = false;
        due.add(watch);
      } else {
        schedule(watch.due);
      }
    }
    return due;
  }

  private void poll(Watch watch) {
    if (watch.end.isDone()) {
      return;
    }
    try {
      try {
        RunStatus status = watch.run.status();
        watch.outage.over();
        answered();
        if (status.state().isFinal()) {
          forget(watch).complete(status);
          return;
        }
      } catch (UnreachableException e) {
        inSilenceForTooLong()
            .forEach(each -> forget(each).completeExceptionally(each.outage.giveUp(e)));
        watch.outage.endure(e);
      }
      again(watch);
    } catch (RuntimeException | Error e) {
      forget(watch).completeExceptionally(e);
    }
  }

  private synchronized void answered() {
    silentSince = null;
  }

  /**
   * The waits to give up, after a poll without an answer. Runs queue for the workers, so at a
   * silent server each would otherwise sit out the timeouts of all before it.
   */
  private synchronized List<Watch> inSilenceForTooLong() {
    if (silentSince == null) {
      silentSince = System.nanoTime();
    }
    return Threads.since(silentSince).compareTo(outageLimit) < 0
        ? List.of()
        : watches.values().stream()
            .filter(watch -> Threads.since(watch.start).compareTo(outageLimit) >= 0)
            .toList();
  }

  private synchronized void again(Watch watch) {
    watch.busy = false;
    watch.due = System.nanoTime() + (watch.woken ? 0 : watch.interval());
    schedule(watch.due);
  }

  private synchronized CompletableFuture<RunStatus> forget(Watch watch) {
    watches.remove(watch.run, watch);
    return watch.end;
  }

  /** Fails the pending waits. No run is cancelled. */
  @Override
  public void close() {
    List<Watch> pending;
    synchronized (this) {
      closed = true;
      pending = List.copyOf(watches.values());
      watches.clear();
    }
    // First, so that what is completed from here on runs its callbacks in place.
    callbacks.shutdown();
    pending.forEach(watch -> watch.end.completeExceptionally(closedError(watch.run)));
    Threads.stop(clock);
    Threads.stop(workers);
  }

  private static HowdahException closedError(BaseRun run) {
    return new HowdahException(
        "The client of run "
            + run.id()
            + " was closed. Remote work goes on: attach to it from an open client.");
  }

  private final class Watch {
    final BaseRun run;
    final Outage outage;
    final CompletableFuture<RunStatus> end = new CompletableFuture<>();
    final long start = System.nanoTime();
    long due = start;
    boolean busy;
    boolean woken;

    Watch(BaseRun run) {
      this.run = run;
      this.outage = outage(run);
    }

    long interval() {
      return Math.max(QUICKEST, Math.min(SLOWEST, (System.nanoTime() - start) / BACKOFF));
    }
  }
}
