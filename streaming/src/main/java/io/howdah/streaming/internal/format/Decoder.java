package io.howdah.streaming.internal.format;

import io.howdah.streaming.internal.kafka.MalformedRecord;
import java.io.Serializable;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Turns records into values, on an executor. */
@FunctionalInterface
public interface Decoder<T> extends Serializable {
  /** Sets up for one task. */
  Session<T> open();

  /** Not thread-safe, and may return the same object each time. */
  @FunctionalInterface
  interface Session<T> {
    T decode(ConsumerRecord<byte[], byte[]> record) throws MalformedRecord;
  }
}
