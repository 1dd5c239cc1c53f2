package io.howdah.streaming;

import io.howdah.CheckReport;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.Checks;
import io.howdah.internal.config.Keys;
import io.howdah.streaming.internal.Versions;
import io.howdah.streaming.internal.format.Json;
import io.howdah.streaming.internal.kafka.Broker;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Groups;
import io.howdah.streaming.internal.kafka.Records;
import io.howdah.streaming.internal.kafka.Sender;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.kafka.TopicReader;
import io.howdah.streaming.internal.kafka.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's topics, records and groups. Thread-safe.
 *
 * <p>Each {@code kafka.*} key of the config goes to the clients that know it. A call throws {@link
 * io.howdah.UnreachableException} once Kafka has been silent for {@code howdah.timeout}. A topic
 * that does not exist is an error, even where the broker would make it on demand.
 */
public final class Kafka implements AutoCloseable {
  private final Broker broker;
  private final Topics topics;
  private final Sender sender;
  private final TopicReader reader;

  private Kafka(ClusterConfig config) {
    broker = new Broker(ClientSettings.of(config));
    topics = new Topics(broker);
    sender = new Sender(broker.settings(), topics);
    reader = new TopicReader(broker, Keys.READ_LIMIT.count(config));
  }

  /** Checks that the config names the brokers. Nothing is dialled yet. */
  public static Kafka connect(ClusterConfig config) {
    Versions.requireForKafka();
    return new Kafka(config);
  }

  /** Makes a topic with the broker's default replication, and returns when it can be used. */
  public void createTopic(String name, int partitions) {
    createTopic(new NewTopic(name, Optional.of(partitions), Optional.empty()));
  }

  public void createTopic(String name, int partitions, int replication) {
    createTopic(new NewTopic(name, partitions, (short) Math.min(replication, Short.MAX_VALUE)));
  }

  /** With Kafka's own request, which can carry the topic's settings. */
  public void createTopic(NewTopic topic) {
    topics.create(topic);
  }

  /** The names of the topics, sorted, without Kafka's internal ones. */
  public List<String> topics() {
    return topics.names();
  }

  public TopicInfo describe(String topic) {
    long records = topics.spans(List.of(topic)).stream().mapToLong(Span::size).sum();
    return new TopicInfo(topics.describe(List.of(topic)).get(0), records);
  }

  /** Deletes a topic with its records, and returns when it is gone. */
  public void deleteTopic(String topic) {
    topics.delete(topic);
    sender.forgetTopics();
  }

  /**
   * Sends each text as a record with no key; null sends a tombstone. Like every send, it returns
   * once all records are acknowledged, and otherwise throws and says how many were.
   */
  public void send(String topic, Iterable<? extends @Nullable String> values) {
    sender.send(topic, values, value -> Records.of(topic, null, value));
  }

  /** Sends a record for each entry. Records with one key keep their order. */
  public void sendKeyed(String topic, Iterable<? extends Map.Entry<String, String>> entries) {
    sender.send(topic, entries, entry -> Records.of(topic, entry.getKey(), entry.getValue()));
  }

  /** Sends each bean or map as JSON, in the form that {@link Streaming#json} reads. */
  public void sendJson(String topic, Iterable<?> values) {
    sendJson(topic, values, value -> null);
  }

  public <T> void sendJson(
      String topic, Iterable<T> values, Function<? super T, @Nullable String> key) {
    sender.send(
        topic,
        values,
        value -> new ProducerRecord<>(topic, Records.bytes(key.apply(value)), Json.write(value)));
  }

  /**
   * The records that a topic holds now, by partition and offset, up to {@code howdah.read.limit}.
   */
  public List<ConsumerRecord<String, String>> read(String topic) {
    return reader.all(topic);
  }

  /**
   * Reads from the beginning until it has that many records.
   *
   * @throws HowdahException at the limit, with the number that came
   */
  public List<ConsumerRecord<String, String>> awaitRecords(
      String topic, int count, Duration limit) {
    return reader.await(topic, count, limit);
  }

  /** Like {@link #read}, for a topic of any size. Close the stream. */
  public Stream<ConsumerRecord<String, String>> stream(String topic) {
    return reader.stream(topic);
  }

  /** How many records of its topics a consumer group has not committed. */
  public long lag(String group) {
    return lagByPartition(group).values().stream().mapToLong(Long::longValue).sum();
  }

  public Map<TopicPartition, Long> lagByPartition(String group) {
    return new Groups(broker).lag(group);
  }

  /** Kafka's own client, which closes with this one. */
  public Admin admin() {
    return broker.admin();
  }

  /** Kafka's own producer, for bytes, headers and partitions. It is yours to close. */
  public KafkaProducer<byte[], byte[]> newProducer() {
    return broker.settings().newProducer();
  }

  /** Asks for the brokers, and says what is wrong if they do not answer. */
  public CheckReport check() {
    Checks checks = new Checks();
    checks.run("Kafka", () -> "brokers " + broker.nodes());
    return checks;
  }

  @Override
  public void close() {
    sender.close();
    broker.close();
  }
}
