package io.howdah.benchmarks.streaming;

import static java.util.Objects.requireNonNull;

import io.howdah.benchmarks.Side;
import io.howdah.internal.Threads;
import io.howdah.streaming.Kafka;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The median time from a send until the callback sees its count, under a steady feed. */
final class Latency implements Race {
  private static final int UNTIMED = 10;
  private static final int TIMED = 30;
  private static final Duration GAP = Duration.ofMillis(100);

  private final Kafka kafka;
  private final String topic;
  private long total;

  Latency(Kafka kafka, String topic) {
    this.kafka = kafka;
    this.topic = topic;
    kafka.createTopic(topic, 2);
  }

  @Override
  public Side.Sample run(Entrant entrant) throws Exception {
    long before = total;
    // When each count was first seen. The topic keeps the messages of earlier attempts.
    var seen = new java.util.concurrent.ConcurrentSkipListMap<Long, Long>();
    Runnable catchUp =
        entrant.start(rows -> rows.forEach(row -> seen.put(row.getLong(1), System.nanoTime())));
    catchUp.run();
    long[] sent = new long[UNTIMED + TIMED];
    for (int i = 0; i < sent.length; i++) {
      Threads.sleep(GAP);
      sent[i] = System.nanoTime();
      kafka.sendKeyed(topic, List.of(Map.entry("key" + total++, "tick")));
    }
    catchUp.run();
    long[] delays =
        IntStream.range(UNTIMED, sent.length)
            .mapToLong(i -> requireNonNull(seen.ceilingEntry(before + i + 1)).getValue() - sent[i])
            .sorted()
            .toArray();
    return new Side.Sample(Duration.ofNanos(delays[TIMED / 2]), seen.lastKey() - before);
  }
}
