package io.howdah.benchmarks.streaming;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Report.Peer;
import io.howdah.benchmarks.Side;
import io.howdah.streaming.Kafka;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends and reads beside Kafka's own clients with their defaults, each made anew. */
final class Clients {
  private final ClusterConfig config;
  private final Map<String, Object> servers;

  Clients(ClusterConfig config) {
    this.config = config;
    servers = Map.of("bootstrap.servers", config.get("howdah.kafka").orElseThrow());
  }

  void compare(Report report) throws Exception {
    for (int count : new int[] {10, 1_000_000}) {
      Random random = new Random(2);
      List<String> messages =
          Stream.generate(() -> StreamingSuite.words(random, 1000)).limit(count).toList();
      String sent = "sent" + count;
      String read = "read" + count;
      try (Kafka kafka = Kafka.connect(config)) {
        kafka.createTopic(sent, 2);
        kafka.createTopic(read, 2);
        kafka.send(read, messages);
      }
      report.compare(
          "connect and send " + count + " messages",
          2,
          5,
          Side.timing("Howdah", () -> send(sent, messages)),
          new Peer(Side.timing("KafkaProducer", () -> produce(sent, messages)), Double.NaN));
      report.compare(
          "connect and read " + count + " messages",
          2,
          5,
          Side.timing("Howdah", () -> read(read)),
          new Peer(Side.timing("KafkaConsumer", () -> consume(read, count)), Double.NaN));
    }
  }

  private int send(String topic, List<String> messages) {
    try (Kafka kafka = Kafka.connect(config)) {
      kafka.send(topic, messages);
      return messages.size();
    }
  }

  private int produce(String topic, List<String> messages) {
    AtomicInteger acknowledged = new AtomicInteger();
    try (var producer =
        new KafkaProducer<>(servers, new StringSerializer(), new StringSerializer())) {
      for (String message : messages) {
        var unused =
            producer.send(
                new ProducerRecord<>(topic, message),
                (metadata, error) -> acknowledged.addAndGet(error == null ? 1 : 0));
      }
    }
    return acknowledged.get();
  }

  private long read(String topic) {
    try (Kafka kafka = Kafka.connect(config);
        Stream<ConsumerRecord<String, String>> records = kafka.stream(topic)) {
      return records.mapToLong(record -> record.value().length()).sum();
    }
  }

  private long consume(String topic, int count) {
    long characters = 0;
    try (var consumer =
        new KafkaConsumer<>(servers, new StringDeserializer(), new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition(topic, 0), new TopicPartition(topic, 1)));
      consumer.seekToBeginning(List.of());
      for (int left = count; left > 0; ) {
        for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
          characters += record.value().length();
          left--;
        }
      }
    }
    return characters;
  }
}
