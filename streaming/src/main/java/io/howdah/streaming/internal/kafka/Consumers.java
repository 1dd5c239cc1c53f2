package io.howdah.streaming.internal.kafka;

import java.time.Duration;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Ends consumers that have nothing to commit. */
public final class Consumers {
  private Consumers() {}

  /** Also with a silent broker, and on an interrupted thread, where Kafka's close would throw. */
  public static void close(KafkaConsumer<?, ?> consumer) {
    boolean interrupted = Thread.interrupted();
    try {
      consumer.close(Duration.ofMillis(100));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
