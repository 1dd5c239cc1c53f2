package io.howdah.streaming.internal.kafka;

import io.howdah.HowdahException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** The offsets that consumer groups have committed. Thread-safe. */
public final class Groups {
  private final Broker broker;

  public Groups(Broker broker) {
    this.broker = broker;
  }

  public Map<TopicPartition, Long> committed(String group) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    broker
        .call(
            "read the offsets of the group \"" + group + "\"",
            admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .forEach(
            (partition, committed) -> {
              if (committed != null) {
                offsets.put(partition, committed.offset());
              }
            });
    return offsets;
  }

  public void commit(String group, Map<TopicPartition, Long> offsets) {
    Map<TopicPartition, OffsetAndMetadata> request = new HashMap<>();
    offsets.forEach((partition, offset) -> request.put(partition, new OffsetAndMetadata(offset)));
    broker.call(
        "commit offsets for the group \"" + group + "\"",
        admin -> admin.alterConsumerGroupOffsets(group, request).all());
  }

  /** For every partition of each topic in which the group has committed. */
  public Map<TopicPartition, Long> lag(String group) {
    Map<TopicPartition, Long> committed = committed(group);
    if (committed.isEmpty()) {
      throw new HowdahException(
          "The group \""
              + group
              + "\" has committed no offsets, so it has no lag. Check its name. A structured query keeps its offsets in its checkpoint: ask its run for lag().");
    }
    Set<String> topics =
        committed.keySet().stream().map(TopicPartition::topic).collect(Collectors.toSet());
    Map<TopicPartition, Long> lag = new LinkedHashMap<>();
    for (Span held : new Topics(broker).spans(topics)) {
      lag.put(
          held.partition(),
          held.startingAt(committed.getOrDefault(held.partition(), held.from())).size());
    }
    return Collections.unmodifiableMap(lag);
  }
}
