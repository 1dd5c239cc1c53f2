package io.howdah.streaming.internal.kafka;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/** The offsets of one partition from {@code from} up to, but without, {@code until}. */
public record Span(TopicPartition partition, long from, long until) implements Serializable {
  public long size() {
    return Math.max(0, until - from);
  }

  public Span startingAt(long offset) {
    return new Span(partition, offset, until);
  }

  /** As in {@code topic "orders", partition 0}. */
  public static String place(String topic, int partition) {
    return "topic \"" + topic + "\", partition " + partition;
  }

  public String place() {
    return place(partition.topic(), partition.partition());
  }
}
