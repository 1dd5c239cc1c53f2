package io.howdah;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Work that was submitted, whatever the system. Thread-safe.
 *
 * <p>Every wait outlasts an outage of up to {@code howdah.outage.limit}, and then throws {@link
 * UnreachableException}. Interrupting a waiting thread ends its wait, not the run.
 */
public interface Run {
  /** A token to store. The client's {@code attach(id)} finds this run, never another. */
  String id();

  /**
   * Asks the system. A final status never changes.
   *
   * @throws UnreachableException during an outage
   */
  RunStatus status();

  /**
   * Waits for the end, and returns only on success.
   *
   * @throws RunFailedException if the run failed or was cancelled
   * @throws OutcomeUnknownException if the system has forgotten the run
   */
  RunStatus await();

  /**
   * Like {@link #await()}, with a limit.
   *
   * @throws RunTimeoutException at the limit; the run goes on
   */
  RunStatus await(Duration limit);

  /** Completes with any final state, and holds no thread while it waits. */
  CompletableFuture<RunStatus> completion();

  /** The log lines that there are so far. Close the stream if you do not read it to its end. */
  Stream<String> logs();

  /** Passes on log lines live, in order for each source, until the run ends. Gaps are marked. */
  void followLogs(Consumer<String> line);

  /** Asks the system to stop the run. Does nothing to a run that has ended. */
  void cancel();

  /** Tells the listener of the present status and of every change, up to the final one. */
  Run onProgress(ProgressListener listener);
}
