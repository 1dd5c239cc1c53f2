package io.howdah.streaming.internal.run;

import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.source.Connector;
import io.howdah.streaming.internal.source.TopicStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.connector.read.streaming.SparkDataStream;
import org.apache.spark.sql.execution.streaming.StreamExecution;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;

/** How far a structured query has come in its sources. Thread-safe. */
final class QueryPosition {
  private final StreamExecution stream;

  QueryPosition(StreamExecution stream) {
    this.stream = stream;
  }

  boolean hasBegun() {
    List<SparkDataStream> sources = sources();
    return !sources.isEmpty()
        && (stream.lastProgress() != null
            || !stream.availableOffsets().isEmpty()
            || sources.stream()
                .allMatch(each -> each instanceof TopicStream topic && topic.first().isPresent()));
  }

  long lag() {
    long lag = 0;
    for (SparkDataStream source : sources()) {
      if (source instanceof TopicStream topic) {
        lag += Execution.behind(topic.source().held(), reached(topic, stream.lastProgress()));
      }
    }
    return lag;
  }

  /** Spark's processAllAvailable has no limit, and never returns while records keep coming. */
  BooleanSupplier caughtUpWithNow() {
    List<SparkDataStream> sources = sources();
    if (sources.isEmpty() || !sources.stream().allMatch(TopicStream.class::isInstance)) {
      return foundIdle();
    }
    Map<TopicStream, List<Span>> targets = new HashMap<>();
    sources.stream()
        .map(TopicStream.class::cast)
        .forEach(topic -> targets.put(topic, topic.source().held()));
    AtomicLong reachedIn = new AtomicLong(-1);
    return () -> {
      StreamingQueryProgress report = stream.lastProgress();
      if (report == null
          || targets.entrySet().stream()
              .anyMatch(
                  each -> Execution.behind(each.getValue(), reached(each.getKey(), report)) > 0)) {
        return false;
      }
      // A watermark moves after a batch, so only the next trigger emits the windows that it closed.
      reachedIn.compareAndSet(-1, report.batchId());
      return !report.eventTime().containsKey("watermark")
          || report.numInputRows() == 0
          || report.batchId() > reachedIn.get()
          || stream.noNewData();
    };
  }

  /** For a source of another kind: a trigger that began after this call has found nothing new. */
  private BooleanSupplier foundIdle() {
    AtomicBoolean reset = new AtomicBoolean();
    BooleanSupplier idle =
        () -> {
          // The query holds this lock while it asks its sources.
          if (!reset.get() && stream.awaitProgressLock().tryLock()) {
            try {
              stream.noNewData_$eq(false);
              reset.set(true);
            } finally {
              stream.awaitProgressLock().unlock();
            }
          }
          return reset.get() && stream.noNewData();
        };
    AtomicBoolean seen = new AtomicBoolean();
    return () -> seen.get() || (idle.getAsBoolean() && !seen.getAndSet(true));
  }

  private Map<TopicPartition, Long> reached(
      TopicStream topic, @Nullable StreamingQueryProgress report) {
    // A report lists the sources in the query's order.
    return Optional.ofNullable(report)
        .map(each -> each.sources()[sources().indexOf(topic)].endOffset())
        .or(topic::first)
        .map(Connector::offsets)
        .orElse(Map.of());
  }

  private List<SparkDataStream> sources() {
    return JavaConverters.seqAsJavaList(stream.sources()).stream().distinct().toList();
  }
}
