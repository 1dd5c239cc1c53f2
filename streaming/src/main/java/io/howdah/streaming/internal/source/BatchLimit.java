package io.howdah.streaming.internal.source;

import io.howdah.internal.Threads;
import io.howdah.streaming.internal.kafka.Consumers;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.kafka.SpanReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * How many records a batch may take, so that even one that is collected fits in the driver. It goes
 * by bytes, since a million records may be 30 MB or a terabyte. Not thread-safe.
 */
public final class BatchLimit {
  private static final long BUDGET = Runtime.getRuntime().maxMemory() / 8;

  /** What a row takes on the heap beside its bytes. */
  private static final int OVERHEAD = 100;

  private static final int LARGEST_USUAL_RECORD = 1 << 20;
  private static final int SAMPLE = 1000;
  private static final Duration SAMPLE_LIFE = Duration.ofSeconds(10);

  private final Intake<?> intake;
  private long limit;
  private long sampledAt;

  public BatchLimit(Intake<?> intake) {
    this.intake = intake;
  }

  /** The most records to take of those that wait. */
  public long of(List<Span> waiting) {
    long records = waiting.stream().mapToLong(Span::size).sum();
    if (records <= Math.max(1, BUDGET / LARGEST_USUAL_RECORD)) {
      return Long.MAX_VALUE;
    }
    if (limit == 0 || Threads.since(sampledAt).compareTo(SAMPLE_LIFE) > 0) {
      Map<String, Span> fullest = new HashMap<>();
      waiting.forEach(
          span ->
              fullest.merge(span.partition().topic(), span, (a, b) -> a.size() < b.size() ? b : a));
      long size = fullest.values().stream().mapToLong(this::meanSize).max().orElse(0);
      limit = Math.max(1, BUDGET / (size + OVERHEAD));
      sampledAt = System.nanoTime();
    }
    return limit;
  }

  private long meanSize(Span span) {
    KafkaConsumer<byte[], byte[]> consumer = ConsumerPool.borrow(intake, span.partition());
    long bytes = 0;
    int count = 0;
    try {
      // Lost offsets are for the batch itself to report.
      SpanReader<byte[]> sample =
          new SpanReader<>(
              consumer,
              intake.settings(),
              List.of(span),
              1,
              intake.settings().outageLimit(),
              false);
      for (var record = sample.next(); record != null; record = sample.next()) {
        bytes +=
            Math.max(0, record.serializedKeySize()) + Math.max(0, record.serializedValueSize());
        if (++count == SAMPLE || bytes > LARGEST_USUAL_RECORD) {
          break;
        }
      }
    } catch (RuntimeException e) {
      Consumers.close(consumer);
      throw e;
    }
    ConsumerPool.giveBack(intake, consumer);
    return bytes / Math.max(1, count);
  }
}
