package io.howdah.streaming.internal.kafka;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads topics from their beginning, as text. Thread-safe. */
public final class TopicReader {
  private static final Duration RECHECK = Duration.ofMillis(20);
  private static final int PARTITIONS_AT_ONCE = 16;
  private static final String FETCH_WAIT = "fetch.max.wait.ms";

  /** What a record takes in memory beside its text. */
  private static final int OVERHEAD = 200;

  private final Broker broker;
  private final ClientSettings settings;
  private final Topics topics;
  private final long maxBytes;

  public TopicReader(Broker broker, long maxBytes) {
    this.broker = broker;
    // All that is read is known to be there. But a consumer also fetches past each partition's end,
    // and the next partition would queue behind that fetch's wait.
    settings =
        broker
            .settings()
            .with(
                Map.of(
                    ClientSettings.PREFIX + FETCH_WAIT,
                    broker.settings().given().getOrDefault(FETCH_WAIT, "0")));
    topics = new Topics(broker);
    this.maxBytes = maxBytes;
  }

  public Stream<ConsumerRecord<String, String>> stream(String topic) {
    return stream(consumer -> spans(topic, consumer), PARTITIONS_AT_ONCE);
  }

  public List<ConsumerRecord<String, String>> all(String topic) {
    // All of it is to be held anyway, so as many partitions are fetched as the limit has room for.
    int atOnce = (int) Math.min(maxBytes / ClientSettings.FETCH_SIZE, Integer.MAX_VALUE);
    Harvest harvest = new Harvest(topic);
    try (Stream<ConsumerRecord<String, String>> records =
        stream(consumer -> spans(topic, consumer), atOnce)) {
      records.forEach(harvest::add);
    }
    return harvest.records;
  }

  public List<ConsumerRecord<String, String>> await(String topic, int count, Duration limit) {
    Harvest harvest = new Harvest(topic);
    if (!Threads.waitUntil(() -> harvest.growTo(count), RECHECK, limit)) {
      throw new HowdahException(
          "The topic \"%s\" has %d of the %d records that were awaited, after %s s."
              .formatted(topic, harvest.records.size(), count, limit.toMillis() / 1000.0));
    }
    return harvest.records;
  }

  private Stream<ConsumerRecord<String, String>> stream(
      Function<KafkaConsumer<?, ?>, List<Span>> spans, int atOnce) {
    broker.requireUsable();
    KafkaConsumer<String, String> consumer = settings.newReader(new StrictText());
    try {
      List<Span> filled = spans.apply(consumer).stream().filter(span -> span.size() > 0).toList();
      // Retention may move the beginning while we read, and that is where we then begin.
      SpanReader<String> reader =
          new SpanReader<>(consumer, settings, filled, atOnce, settings.patience(), false);
      return StreamSupport.stream(new Cursor(reader), false)
          .onClose(() -> Consumers.close(consumer));
    } catch (RuntimeException e) {
      Consumers.close(consumer);
      throw e;
    }
  }

  /** Asks the new consumer, since an admin client would cost as much as a small read. */
  private List<Span> spans(String topic, KafkaConsumer<?, ?> consumer) {
    Topics.requireNames(List.of(topic));
    try {
      List<TopicPartition> partitions =
          Span.partitions(topic, consumer.partitionsFor(topic).size());
      if (partitions.isEmpty()) {
        throw topics.missing(List.of(topic));
      }
      // With the topic assigned, the consumer asks for its leaders once and not twice.
      consumer.assign(partitions.subList(0, 1));
      return Span.between(
          partitions, consumer.beginningOffsets(partitions), consumer.endOffsets(partitions));
    } catch (KafkaException e) {
      throw KafkaDiagnoses.explain("look up " + List.of(topic), settings, e);
    }
  }

  /** The records that one call has read into memory so far. */
  private final class Harvest {
    private final String topic;
    private final List<ConsumerRecord<String, String>> records = new ArrayList<>();
    private final Map<TopicPartition, Long> positions = new HashMap<>();
    private long bytes;

    Harvest(String topic) {
      this.topic = topic;
    }

    /** Reads what is new, and says whether that made up the count. */
    boolean growTo(int count) {
      List<Span> unread = new ArrayList<>();
      for (Span held : topics.spans(List.of(topic))) {
        Long position = positions.put(held.partition(), held.until());
        unread.add(position == null ? held : held.startingAt(position));
      }
      if (unread.stream().anyMatch(span -> span.size() > 0)) {
        try (Stream<ConsumerRecord<String, String>> more =
            stream(consumer -> unread, PARTITIONS_AT_ONCE)) {
          more.limit(Math.max(0, count - records.size())).forEach(this::add);
        }
      }
      return records.size() >= count;
    }

    void add(ConsumerRecord<String, String> record) {
      bytes += OVERHEAD + record.serializedKeySize() + record.serializedValueSize();
      if (bytes > maxBytes) {
        throw new HowdahException(
            "The topic \"%s\" would take more than %d bytes of memory, which is %s. Read it with stream(topic), or raise the limit."
                .formatted(topic, maxBytes, Keys.READ_LIMIT.name()));
      }
      records.add(record);
    }
  }

  private static final class Cursor
      extends Spliterators.AbstractSpliterator<ConsumerRecord<String, String>> {
    private final SpanReader<String> reader;

    Cursor(SpanReader<String> reader) {
      super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
      this.reader = reader;
    }

    @Override
    public boolean tryAdvance(Consumer<? super ConsumerRecord<String, String>> action) {
      ConsumerRecord<String, String> record = reader.next();
      if (record == null) {
        return false;
      }
      try {
        action.accept(StrictText.checked(record));
        return true;
      } catch (MalformedRecord e) {
        throw e.at(
            record, "read this topic as bytes, with Kafka's own consumer or a stream's bytes().");
      }
    }
  }
}
