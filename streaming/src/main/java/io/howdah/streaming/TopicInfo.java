package io.howdah.streaming;

import org.apache.kafka.clients.admin.TopicDescription;

/** A snapshot of a topic. Immutable. */
public final class TopicInfo {
  private final TopicDescription description;
  private final long records;

  TopicInfo(TopicDescription description, long records) {
    this.description = description;
    this.records = records;
  }

  public String name() {
    return description.name();
  }

  public int partitions() {
    return description.partitions().size();
  }

  /** How many brokers keep each partition. */
  public int replication() {
    return description.partitions().get(0).replicas().size();
  }

  /** The offsets that the topic retains. Compaction and transactions leave some of them empty. */
  public long records() {
    return records;
  }

  /** Kafka's own description, with the topic's id, leaders and replicas. */
  public TopicDescription description() {
    return description;
  }

  @Override
  public String toString() {
    return "Topic %s: %d partitions, replication %d, %d records"
        .formatted(name(), partitions(), replication(), records);
  }
}
