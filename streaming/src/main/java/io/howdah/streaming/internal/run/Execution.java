package io.howdah.streaming.internal.run;

import io.howdah.streaming.internal.kafka.Span;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.jspecify.annotations.Nullable;

/** A stream inside Spark, of either kind. Only its run's keeper waits for it and halts it. */
public interface Execution {
  /** Spark's id for this run. */
  String id();

  /** Waits a moment, and says whether the stream has ended and writes nothing more. */
  boolean awaitEnd(Duration moment);

  /** After the end, what it failed with. */
  @Nullable Throwable failure();

  /** The batches that were finished since the last call. */
  List<Batch> newBatches();

  long lag();

  /** Notes what the sources hold now, and gives a test of whether the sink has all of that. */
  BooleanSupplier caughtUpWithNow();

  /** Lets no other batch begin, and says whether those in flight are done. */
  boolean drain();

  /** Ends the stream, with any batch in flight. */
  void halt();

  /** Frees what the stream holds, after its end. */
  void release();

  Optional<StreamingQuery> query();

  /** How many of the records that are held lie at or after the positions. */
  static long behind(List<Span> held, Map<TopicPartition, Long> positions) {
    return held.stream()
        .mapToLong(
            span -> span.startingAt(positions.getOrDefault(span.partition(), span.from())).size())
        .sum();
  }
}
