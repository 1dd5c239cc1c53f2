package io.howdah.streaming.internal.source;

import io.howdah.internal.Threads;
import io.howdah.streaming.internal.kafka.Consumers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * The idle consumers of this JVM, since a new one costs more than a small batch. A run has as many
 * as it has tasks at once, where Spark's own pool keeps one, with its fetch, for each partition.
 */
final class ConsumerPool {
  private static final int CAPACITY = 64;
  private static final Duration MAX_IDLE = Duration.ofMinutes(15);
  private static final Deque<Idle> IDLE = new ArrayDeque<>();

  private record Idle(UUID run, KafkaConsumer<byte[], byte[]> consumer, long since) {}

  private ConsumerPool() {}

  /** Prefers the consumer that last read the partition, which may have fetched ahead in it. */
  static KafkaConsumer<byte[], byte[]> borrow(Intake<?> intake, TopicPartition partition) {
    Optional<Idle> found;
    synchronized (IDLE) {
      found =
          IDLE.stream()
              .filter(idle -> idle.run().equals(intake.id()))
              .max(Comparator.comparing(idle -> idle.consumer().assignment().contains(partition)));
      found.ifPresent(IDLE::remove);
    }
    return found.map(Idle::consumer).orElseGet(intake.settings()::newReader);
  }

  static void giveBack(Intake<?> intake, KafkaConsumer<byte[], byte[]> consumer) {
    synchronized (IDLE) {
      IDLE.addLast(new Idle(intake.id(), consumer, System.nanoTime()));
    }
    close(idle -> IDLE.size() > CAPACITY || Threads.since(idle.since()).compareTo(MAX_IDLE) > 0);
  }

  static void closeAll(UUID run) {
    close(idle -> idle.run().equals(run));
  }

  private static void close(Predicate<Idle> unwanted) {
    List<Idle> closing = new ArrayList<>();
    synchronized (IDLE) {
      for (Iterator<Idle> each = IDLE.iterator(); each.hasNext(); ) {
        Idle idle = each.next();
        if (unwanted.test(idle)) {
          each.remove();
          closing.add(idle);
        }
      }
    }
    closing.forEach(idle -> Consumers.close(idle.consumer()));
  }
}
