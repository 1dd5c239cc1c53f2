package io.howdah.streaming.internal.kafka;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** The offsets of one partition from {@code from} up to, but without, {@code until}. */
public record Span(TopicPartition partition, long from, long until) implements Serializable {
  /** A topic's partitions, in order. */
  static List<TopicPartition> partitions(String topic, int count) {
    return IntStream.range(0, count).mapToObj(index -> new TopicPartition(topic, index)).toList();
  }

  static List<Span> between(
      List<TopicPartition> partitions,
      Map<TopicPartition, Long> first,
      Map<TopicPartition, Long> end) {
    return partitions.stream()
        .map(each -> new Span(each, requireNonNull(first.get(each)), requireNonNull(end.get(each))))
        .toList();
  }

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
