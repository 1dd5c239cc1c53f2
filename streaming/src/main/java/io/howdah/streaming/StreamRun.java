package io.howdah.streaming;

import io.howdah.ProgressListener;
import io.howdah.Run;
import io.howdah.RunFailedException;
import io.howdah.RunStatus;
import io.howdah.RunTimeoutException;
import java.time.Duration;
import java.util.Optional;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * A stream that runs in this JVM, and ends with its {@link Streaming}. Thread-safe.
 *
 * <p>It succeeds when it is {@linkplain #stop() stopped} or its trigger has no more to do. {@link
 * #cancel()} abandons the batch in flight, which the next start repeats. Its logs have a line for
 * each batch. There is nothing to attach to: to go on, submit the same name again.
 */
public interface StreamRun extends Run {
  /**
   * Waits until the sink has all that the sources held at this call. Records that arrive later do
   * not prolong the wait.
   *
   * @throws RunFailedException if the run fails first
   * @throws RunTimeoutException at the limit; the run goes on
   */
  void awaitCaughtUp(Duration limit);

  /** Asks Kafka how many records of the run's topics have not reached the sink. */
  long lag();

  /** The records taken in each second, over the last minute. */
  double inputRate();

  /** The records handled in each second of work, over the last minute; 0 if there was none. */
  double processingRate();

  /**
   * Finishes the batch in flight, starts no other, and waits for the end.
   *
   * @throws RunFailedException if the run failed or was cancelled
   */
  RunStatus stop();

  /** Spark's own handle; empty for a DStream. */
  Optional<StreamingQuery> query();

  @Override
  StreamRun onProgress(ProgressListener listener);
}
