package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads each record of a span, in order, and holds one fetch at a time. Not thread-safe. */
public final class SpanReader {
  private static final Logger LOG = LoggerFactory.getLogger(SpanReader.class);
  private static final Duration POLL = Duration.ofMillis(100);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final ClientSettings settings;
  private final Span span;
  private final Duration silenceLimit;
  private final boolean failOnLoss;
  private Iterator<ConsumerRecord<byte[], byte[]>> fetched = Collections.emptyIterator();
  private long position;

  /**
   * Borrows a consumer from {@link ClientSettings#newReader}.
   *
   * @param failOnLoss whether it is an error that the span's start has been deleted
   */
  public SpanReader(
      KafkaConsumer<byte[], byte[]> consumer,
      ClientSettings settings,
      Span span,
      Duration silenceLimit,
      boolean failOnLoss) {
    this.consumer = consumer;
    this.settings = settings;
    this.span = span;
    this.silenceLimit = silenceLimit;
    this.failOnLoss = failOnLoss;
    position = span.from();
    consumer.assign(List.of(span.partition()));
    consumer.seek(span.partition(), position);
  }

  /** The next record, or null at the end. */
  public @Nullable ConsumerRecord<byte[], byte[]> next() {
    while (!fetched.hasNext()) {
      if (position >= span.until()) {
        return null;
      }
      try {
        fetch();
      } catch (KafkaException e) {
        throw KafkaDiagnoses.explain("read " + span.place(), settings, e);
      }
    }
    ConsumerRecord<byte[], byte[]> record = fetched.next();
    return record.offset() < span.until() ? record : null;
  }

  /** Goes by the consumer's position, since compaction and transactions leave empty offsets. */
  private void fetch() {
    long start = System.nanoTime();
    long before = position;
    while (position == before) {
      if (Threads.since(start).compareTo(silenceLimit) > 0) {
        throw new TimeoutException("No answer for offset " + position);
      }
      try {
        fetched = consumer.poll(POLL).records(span.partition()).iterator();
        position = consumer.position(span.partition());
      } catch (OffsetOutOfRangeException e) {
        passOverLoss();
      }
    }
  }

  private void passOverLoss() {
    long first =
        consumer.beginningOffsets(List.of(span.partition())).getOrDefault(span.partition(), 0L);
    Diagnosis loss = loss(span, position, first);
    if (failOnLoss) {
      throw new HowdahException(DiagnosisTable.message("read " + span.place(), loss));
    }
    LOG.warn("Going on, though {}", loss.cause());
    position = first > position ? first : span.until();
    consumer.seek(span.partition(), position);
  }

  /** Why an offset is not in a partition that starts at {@code first}. */
  public static Diagnosis loss(Span span, long wanted, long first) {
    return Diagnosis.of(
        first > wanted
            ? "offsets %d to %d of %s were deleted before they were read, as by retention."
                .formatted(wanted, first - 1, span.place())
            : "%s ends before offset %d, so it was cut short or made anew."
                .formatted(span.place(), wanted),
        "",
        "to go on without the lost records, read with streaming.from(topic).option(\"failOnDataLoss\", \"false\") once. To prevent it, raise the topic's retention.ms.");
  }
}
