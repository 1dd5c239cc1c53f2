package io.howdah.streaming.internal.kafka;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads topics from their beginning, as text. Thread-safe. */
public final class TopicReader {
  private static final Duration RECHECK = Duration.ofMillis(20);
  private static final String FETCH_WAIT = "fetch.max.wait.ms";

  /** What a record takes in memory beside its text. */
  private static final int OVERHEAD = 200;

  private final ClientSettings settings;
  private final Topics topics;
  private final long maxBytes;

  public TopicReader(ClientSettings settings, Topics topics, long maxBytes) {
    // All that is read is known to be there. But a consumer also fetches past each partition's end,
    // and the next partition would queue behind that fetch's wait.
    this.settings =
        settings.with(
            Map.of(
                ClientSettings.PREFIX + FETCH_WAIT,
                settings.given().getOrDefault(FETCH_WAIT, "0")));
    this.topics = topics;
    this.maxBytes = maxBytes;
  }

  public Stream<ConsumerRecord<String, String>> stream(String topic) {
    return stream(topics.spans(List.of(topic)));
  }

  public List<ConsumerRecord<String, String>> all(String topic) {
    Harvest harvest = new Harvest(topic);
    harvest.growTo(Integer.MAX_VALUE);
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

  private Stream<ConsumerRecord<String, String>> stream(List<Span> spans) {
    Iterator<Span> left = spans.stream().filter(span -> span.size() > 0).iterator();
    if (!left.hasNext()) {
      return Stream.empty();
    }
    KafkaConsumer<byte[], byte[]> consumer = settings.newReader();
    return StreamSupport.stream(new Cursor(consumer, left), false).onClose(consumer::close);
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
      try (Stream<ConsumerRecord<String, String>> more = stream(unread)) {
        more.limit(Math.max(0, count - records.size())).forEach(this::add);
      }
      return records.size() >= count;
    }

    private void add(ConsumerRecord<String, String> record) {
      bytes += OVERHEAD + record.serializedKeySize() + record.serializedValueSize();
      if (bytes > maxBytes) {
        throw new HowdahException(
            "The topic \"%s\" would take more than %d bytes of memory, which is %s. Read it with stream(topic), or raise the limit."
                .formatted(topic, maxBytes, Keys.READ_LIMIT.name()));
      }
      records.add(record);
    }
  }

  private final class Cursor
      extends Spliterators.AbstractSpliterator<ConsumerRecord<String, String>> {
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Iterator<Span> spans;
    private @Nullable SpanReader reader;

    Cursor(KafkaConsumer<byte[], byte[]> consumer, Iterator<Span> spans) {
      super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
      this.consumer = consumer;
      this.spans = spans;
    }

    @Override
    public boolean tryAdvance(Consumer<? super ConsumerRecord<String, String>> action) {
      ConsumerRecord<byte[], byte[]> record = reader == null ? null : reader.next();
      while (record == null) {
        if (!spans.hasNext()) {
          return false;
        }
        // Retention may move the beginning while we read, and that is where we then begin.
        reader = new SpanReader(consumer, settings, spans.next(), settings.patience(), false);
        record = reader.next();
      }
      try {
        action.accept(Records.asText(record));
        return true;
      } catch (MalformedRecord e) {
        throw e.at(
            record, "read this topic as bytes, with Kafka's own consumer or a stream's bytes().");
      }
    }
  }
}
