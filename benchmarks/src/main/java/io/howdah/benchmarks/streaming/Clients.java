package io.howdah.benchmarks.streaming;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.streaming.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends and reads beside Kafka's own clients, which are given the settings that Howdah uses. Howdah
 * also looks the topic up before it sends, so a second peer does that too, with an admin client.
 */
final class Clients {
  private static final String PRODUCER = "`KafkaProducer`";
  private static final String CONSUMER = "`KafkaConsumer`";
  private static final Map<String, Object> TUNING =
      Map.of(
          "linger.ms", 5,
          "batch.size", 131_072,
          "fetch.max.wait.ms", 0,
          "max.poll.records", 5000,
          "max.partition.fetch.bytes", 2_097_152,
          "receive.buffer.bytes", -1,
          "retry.backoff.ms", 20,
          "enable.metrics.push", false);

  private final Report report;
  private final ClusterConfig config;
  private final Kafka open;
  private final Map<String, Object> settings = new HashMap<>(TUNING);

  Clients(Report report, ClusterConfig config, Kafka open) {
    this.report = report;
    this.config = config;
    this.open = open;
    settings.put("bootstrap.servers", config.get("howdah.kafka").orElseThrow());
  }

  void compare() throws Exception {
    sendOnOpenClients();
    send(10);
    report.tenfold("connect and send 100,000 messages", 100_000, this::send);
    read(10);
    wide();
    report.tenfold("connect and `read` 100,000 messages", 100_000, this::read);
    report.tenfold("connect and `stream` 100,000 messages", 100_000, this::stream);
  }

  private void sendOnOpenClients() throws Exception {
    List<String> messages = messages(10);
    String topic = topic("open");
    try (KafkaProducer<String, String> producer = newProducer()) {
      report.par(
          "send 10 messages",
          300,
          200,
          sending("Howdah", topic, () -> open.send(topic, messages)),
          sending(PRODUCER, topic, () -> produce(producer, topic, messages)));
    }
  }

  private Report.Cost send(int count) throws Exception {
    List<String> messages = messages(count);
    String topic = topic("sent" + count);
    return compare(
        "send %s messages",
        count,
        sending(
            "Howdah",
            topic,
            () -> {
              try (Kafka kafka = Kafka.connect(config)) {
                kafka.send(topic, messages);
              }
            }),
        sending(
            PRODUCER,
            topic,
            () -> {
              try (KafkaProducer<String, String> producer = newProducer()) {
                produce(producer, topic, messages);
              }
            }),
        sending(
            "`Admin`'s look-up, then " + PRODUCER,
            topic,
            () -> {
              try (Admin admin = Admin.create(settings)) {
                lookUp(admin, topic);
                try (KafkaProducer<String, String> producer = newProducer()) {
                  produce(producer, topic, messages);
                }
              }
            }));
  }

  /** Whether the topic exists, and the size of the batches that it takes. */
  private static void lookUp(Admin admin, String topic) {
    KafkaFuture.allOf(
            admin.describeTopics(List.of(topic)).allTopicNames(),
            admin
                .describeConfigs(List.of(new ConfigResource(ConfigResource.Type.TOPIC, topic)))
                .all())
        .toCompletionStage()
        .toCompletableFuture()
        .join();
  }

  private void wide() throws Exception {
    open.createTopic("wide", 100);
    open.sendKeyed("wide", messages(100_000).stream().map(text -> Map.entry(text, text)).toList());
    read("wide", 100_000, " of 100 partitions");
  }

  private Report.Cost read(int count) throws Exception {
    return read(filled(count), count, "");
  }

  private Report.Cost read(String topic, int count, String detail) throws Exception {
    Side.Outcome<List<ConsumerRecord<String, String>>> values =
        records -> records.size() + " " + records.stream().mapToLong(Clients::hash).sum();
    return compare(
        "`read` %s messages" + detail,
        count,
        Side.timing(
            "Howdah",
            () -> {
              try (Kafka kafka = Kafka.connect(config)) {
                return kafka.read(topic);
              }
            },
            values),
        Side.timing(
            CONSUMER,
            () -> {
              List<ConsumerRecord<String, String>> records = new ArrayList<>();
              consume(topic, records::add);
              return records;
            },
            values));
  }

  private Report.Cost stream(int count) throws Exception {
    String topic = filled(count);
    return compare(
        "`stream` %s messages",
        count,
        summing(
            "Howdah",
            each -> {
              try (Kafka kafka = Kafka.connect(config);
                  Stream<ConsumerRecord<String, String>> records = kafka.stream(topic)) {
                records.forEach(each);
              }
            }),
        summing(CONSUMER, each -> consume(topic, each)));
  }

  private Report.Cost compare(String work, int count, Side howdah, Side... peers) throws Exception {
    int rounds = count < 100_000 ? 100 : count < 1_000_000 ? 25 : 7;
    return report.compare(
        "connect and " + work.formatted(Report.count(count)),
        count < 1_000_000 ? rounds : 1,
        rounds,
        howdah,
        Stream.of(peers)
            .map(peer -> new Report.Peer(peer, Report.PAR))
            .toArray(Report.Peer[]::new));
  }

  /** Its result is the number of records that the broker has gained. */
  private Side sending(String name, String topic, Runnable send) {
    return new Side(
        name,
        () -> {
          long before = open.describe(topic).records();
          return Side.time(Executors.callable(send, ""))
              .giving(open.describe(topic).records() - before);
        });
  }

  /** The order of the partitions is the reader's choice. */
  private static Side summing(
      String name, Consumer<Consumer<ConsumerRecord<String, String>>> read) {
    return Side.timing(
        name,
        () -> {
          long[] sum = {0};
          read.accept(record -> sum[0] += hash(record));
          return sum[0];
        });
  }

  private static long hash(ConsumerRecord<String, String> record) {
    return record.offset() ^ record.value().hashCode();
  }

  private KafkaProducer<String, String> newProducer() {
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  private static void produce(
      KafkaProducer<String, String> producer, String topic, List<String> messages) {
    for (String message : messages) {
      var unused = producer.send(new ProducerRecord<>(topic, message));
    }
    producer.flush();
  }

  /** Reads what the topic holds now. */
  private void consume(String topic, Consumer<ConsumerRecord<String, String>> each) {
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofSeconds(1)).forEach(each);
      }
    }
  }

  private String filled(int count) {
    String topic = "read" + count;
    if (!open.topics().contains(topic)) {
      open.send(topic(topic), messages(count));
    }
    return topic;
  }

  private String topic(String name) {
    open.createTopic(name, 2);
    return name;
  }

  private static List<String> messages(int count) {
    Random random = new Random(2);
    return Stream.generate(() -> StreamingSuite.words(random, 1000)).limit(count).toList();
  }
}
