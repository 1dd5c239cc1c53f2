package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads spans of different partitions, one after another and each in order. Short spans share their
 * requests, and it holds a fetch for each. Not thread-safe.
 */
public final class SpanReader<T> {
  private static final Logger LOG = LoggerFactory.getLogger(SpanReader.class);
  private static final Duration POLL = Duration.ofMillis(100);

  /** Beside this many records, a request's round trip costs nothing. */
  private static final int MAX_RECORDS = 200_000;

  private final KafkaConsumer<T, T> consumer;
  private final ClientSettings settings;
  private final Duration silenceLimit;
  private final boolean failOnLoss;
  private final int atOnce;
  private final Deque<Span> later;

  /** The spans that are being fetched. The first is being read. */
  private final Deque<Span> open = new ArrayDeque<>();

  /** The records that were polled and not yet taken: of the other spans, one poll's at most. */
  private final Map<TopicPartition, List<ConsumerRecord<T, T>>> polled = new HashMap<>();

  private Iterator<ConsumerRecord<T, T>> fetched = Collections.emptyIterator();

  /**
   * Borrows a consumer from {@link ClientSettings#newReader}.
   *
   * @param atOnce how many spans may share their requests
   * @param failOnLoss whether it is an error that a span's start has been deleted
   */
  public SpanReader(
      KafkaConsumer<T, T> consumer,
      ClientSettings settings,
      List<Span> spans,
      int atOnce,
      Duration silenceLimit,
      boolean failOnLoss) {
    this.consumer = consumer;
    this.settings = settings;
    this.silenceLimit = silenceLimit;
    this.failOnLoss = failOnLoss;
    this.atOnce = atOnce;
    later = new ArrayDeque<>(spans);
  }

  /** The next record, or null at the end. */
  public @Nullable ConsumerRecord<T, T> next() {
    while (!fetched.hasNext()) {
      if (open.isEmpty() && later.isEmpty()) {
        return null;
      }
      Span span = open.isEmpty() ? later.getFirst() : open.getFirst();
      try {
        fetched = before(span.until(), advance(span)).iterator();
      } catch (KafkaException e) {
        throw KafkaDiagnoses.explain("read " + span.place(), settings, e);
      }
    }
    return fetched.next();
  }

  /** Goes by the consumer's position, since compaction and transactions leave empty offsets. */
  private List<ConsumerRecord<T, T>> advance(Span span) {
    if (open.isEmpty()) {
      openMore();
    }
    TopicPartition partition = span.partition();
    long position = consumer.position(partition);
    if (!polled.containsKey(partition) && position >= span.until()) {
      open.removeFirst();
      return List.of();
    }
    long start = System.nanoTime();
    while (open.contains(span)
        && !polled.containsKey(partition)
        && consumer.position(partition) == position) {
      if (Threads.since(start).compareTo(silenceLimit) > 0) {
        throw new TimeoutException("No answer for offset " + position);
      }
      poll(partition);
    }
    return Objects.requireNonNullElse(polled.remove(partition), List.of());
  }

  private void openMore() {
    long records = 0;
    do {
      records += later.getFirst().size();
      open.addLast(later.removeFirst());
    } while (!later.isEmpty()
        && open.size() < atOnce
        && records + later.getFirst().size() <= MAX_RECORDS);
    consumer.assign(openPartitions());
    open.forEach(span -> consumer.seek(span.partition(), span.from()));
  }

  private List<TopicPartition> openPartitions() {
    return open.stream().map(Span::partition).toList();
  }

  /** While records wait for their turn, it reads only the current partition, to bound them. */
  private void poll(TopicPartition current) {
    consumer.pause(consumer.assignment());
    consumer.resume(polled.isEmpty() ? openPartitions() : List.of(current));
    try {
      ConsumerRecords<T, T> records = consumer.poll(POLL);
      records.partitions().forEach(partition -> polled.put(partition, records.records(partition)));
    } catch (OffsetOutOfRangeException e) {
      for (Span span : List.copyOf(open)) {
        Long position = e.offsetOutOfRangePartitions().get(span.partition());
        if (position != null) {
          passOverLoss(span, position);
        }
      }
    }
  }

  private void passOverLoss(Span span, long position) {
    TopicPartition partition = span.partition();
    long first = consumer.beginningOffsets(List.of(partition)).getOrDefault(partition, 0L);
    Diagnosis loss = loss(span, position, first);
    if (failOnLoss) {
      throw new HowdahException(DiagnosisTable.message("read " + span.place(), loss));
    }
    LOG.warn("Going on, though {}", loss.cause());
    if (first > position) {
      consumer.seek(partition, first);
    } else {
      // It has no more to give, and each further fetch would be refused again.
      open.remove(span);
    }
  }

  /** Without the records that were written after the span was measured. */
  private List<ConsumerRecord<T, T>> before(long until, List<ConsumerRecord<T, T>> records) {
    int count = records.size();
    while (count > 0 && records.get(count - 1).offset() >= until) {
      count--;
    }
    return count == records.size() ? records : records.subList(0, count);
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
