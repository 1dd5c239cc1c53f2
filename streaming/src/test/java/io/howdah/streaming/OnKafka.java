package io.howdah.streaming;

import io.howdah.ClusterConfig;
import io.howdah.internal.versions.NewJava;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests on the shared broker, each with a topic of two partitions and a root of its own. */
@WithMiniCluster({MiniService.KAFKA, MiniService.HDFS})
abstract class OnKafka {
  static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final AtomicInteger NAMES = new AtomicInteger();

  @TempDir Path root;
  ClusterConfig withHdfs;
  ClusterConfig config;
  Kafka kafka;
  String topic;

  @BeforeEach
  void connect(ClusterConfig cluster) {
    withHdfs = cluster.toBuilder().set("howdah.checkpoints", root.toUri().toString()).build();
    config = forThisJava(withHdfs);
    kafka = Kafka.connect(config);
    topic = newTopic(2);
  }

  @AfterEach
  void disconnect() {
    kafka.close();
  }

  /** Without HDFS where Spark is refused with it, so that only the tests of HDFS are skipped. */
  static ClusterConfig forThisJava(ClusterConfig cluster) {
    return NewJava.includes(Runtime.version().feature())
        ? cluster.toBuilder().unset("howdah.hdfs").build()
        : cluster;
  }

  String newTopic(int partitions) {
    String name = "topic" + NAMES.incrementAndGet();
    kafka.createTopic(name, partitions);
    return name;
  }

  ClusterConfig with(String key, String value) {
    return config.toBuilder().set(key, value).build();
  }

  /** To partition 0. */
  void sendBytes(byte[] value) {
    try (var producer = kafka.newProducer()) {
      var unused = producer.send(new ProducerRecord<>(topic, 0, null, value));
    }
  }

  /** As retention would. */
  void deleteBefore(String name, long offset) throws Exception {
    deleteBefore(name, 0, offset);
  }

  void deleteBefore(String name, int partition, long offset) throws Exception {
    kafka
        .admin()
        .deleteRecords(
            Map.of(new TopicPartition(name, partition), RecordsToDelete.beforeOffset(offset)))
        .all()
        .get();
  }

  List<String> values(String name) {
    return kafka.read(name).stream().map(ConsumerRecord::value).toList();
  }

  static List<String> numbers(int from, int until) {
    return IntStream.range(from, until).mapToObj(String::valueOf).toList();
  }
}
