package io.howdah.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.streaming.Sale;
import io.howdah.HowdahException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class KafkaIT extends OnKafka {
  @Test
  void eachChangeToATopicIsVisibleAtOnce() {
    kafka.createTopic("fleeting", 3);
    kafka.send("fleeting", numbers(0, 5));

    assertThat(kafka.topics()).contains("fleeting");
    assertThat(kafka.describe("fleeting"))
        .hasToString("Topic fleeting: 3 partitions, replication 1, 5 records");
    kafka.deleteTopic("fleeting");
    assertThat(kafka.topics()).doesNotContain("fleeting");
    kafka.createTopic("fleeting", 1);
    kafka.send("fleeting", numbers(0, 2));
    assertThat(values("fleeting")).containsExactly("0", "1");
    assertThat(kafka.check().ok()).isTrue();
  }

  @Test
  void refusesTopicsThatCannotBeMade() {
    assertThatThrownBy(() -> kafka.createTopic(topic, 1)).hasMessageContaining("exists already");
    assertThatThrownBy(() -> kafka.createTopic("copies", 1, 3))
        .hasMessageContaining("cannot keep that many copies");
    assertThatThrownBy(() -> kafka.createTopic("none", 0)).hasMessageContaining("give at least 1");
    assertThatThrownBy(() -> kafka.createTopic("a,b", 1)).hasMessageContaining("is no topic name");
  }

  @Test
  void aMisspeltTopicIsNeitherMadeNorTakenForEmpty() {
    kafka.createTopic("invoices", 1);

    assertThatThrownBy(() -> kafka.send("invoics", List.of("x")))
        .hasMessageContainingAll("no topic \"invoics\"", "Did you mean \"invoices\"?");
    assertThatThrownBy(() -> kafka.read("invoics"))
        .isExactlyInstanceOf(HowdahException.class)
        .hasMessageContaining("Did you mean \"invoices\"?");
    assertThatThrownBy(() -> kafka.stream("invoics")).hasMessageContaining("no topic");
    assertThatThrownBy(() -> kafka.deleteTopic("invoics")).hasMessageContaining("no topic");
    assertThat(kafka.topics()).doesNotContain("invoics");
  }

  @Test
  void sendsTextKeysNullsAndJson() {
    String one = newTopic(1);
    kafka.send(one, Arrays.asList("数据 🐘", null, ""));
    kafka.sendKeyed(one, List.of(entry("k", "\uFFFD")));
    kafka.sendJson(one, List.of(Sale.of("north", 7)), Sale::getRegion);

    assertThat(kafka.read(one))
        .extracting(record -> record.key() + "=" + record.value())
        .startsWith("null=数据 🐘", "null=null", "null=", "k=\uFFFD")
        .last()
        .asString()
        .startsWith("north={\"region\":\"north\",\"amount\":7");
  }

  @Test
  void aSendThatIsRefusedSaysHowFarItCame() {
    assertThatThrownBy(() -> kafka.send(topic, List.of("a", "b", "x".repeat(2 << 20), "c")))
        .hasMessageContainingAll("2 of the first 3 were acknowledged", "larger than Kafka takes");
  }

  @Test
  void waitsForRecordsAndSaysHowManyCame() {
    kafka.send(topic, numbers(0, 2));
    assertThatThrownBy(() -> kafka.awaitRecords(topic, 3, Duration.ofMillis(100)))
        .hasMessageContaining("has 2 of the 3 records");

    var awaited = CompletableFuture.supplyAsync(() -> kafka.awaitRecords(topic, 4, PATIENCE));
    kafka.send(topic, numbers(2, 4));

    assertThat(awaited.join())
        .extracting(ConsumerRecord::value)
        .containsExactlyInAnyOrderElementsOf(numbers(0, 4));
  }

  @Test
  void aTopicPastTheLimitIsRefusedAndCanBeStreamed() {
    kafka.send(topic, numbers(0, 20_000));

    try (Kafka small = Kafka.connect(with("howdah.read.limit", "10000"));
        Stream<ConsumerRecord<String, String>> records = small.stream(topic)) {
      assertThatThrownBy(() -> small.read(topic)).hasMessageContaining("stream(topic)");
      assertThat(records.mapToLong(record -> Long.parseLong(record.value())).sum())
          .isEqualTo(19_999L * 20_000 / 2);
    }
  }

  @Test
  void manyPartitionsAreReadInOrderAsTheyWereAtTheCall() throws Exception {
    String wide = newTopic(20);
    List<String> expected = new ArrayList<>();
    try (var producer = kafka.newProducer()) {
      for (int partition = 0; partition < 20; partition++) {
        // Some are empty, and some take several polls.
        for (int offset = 0; offset < (partition + 3) % 7 * 5; offset++) {
          String value = partition + "/" + offset;
          expected.add(value);
          var unused =
              producer.send(new ProducerRecord<>(wide, partition, null, value.getBytes(UTF_8)));
        }
      }
    }

    try (Kafka small = Kafka.connect(with("kafka.max.poll.records", "12"));
        Stream<ConsumerRecord<String, String>> stream = small.stream(wide)) {
      assertThat(small.read(wide)).extracting(ConsumerRecord::value).isEqualTo(expected);
      assertThat(small.awaitRecords(wide, 100, PATIENCE))
          .extracting(ConsumerRecord::value)
          .isEqualTo(expected.subList(0, 100));
      kafka.sendKeyed(wide, numbers(0, 100).stream().map(key -> entry(key, "late")).toList());
      deleteBefore(wide, 2, 3);
      expected.removeAll(List.of("2/0", "2/1", "2/2"));
      assertThat(stream.map(ConsumerRecord::value)).containsExactlyElementsOf(expected);
    }
  }

  @Test
  void aClosedClientReadsNothing() {
    kafka.close();

    assertThatThrownBy(() -> kafka.read(topic)).hasMessageContaining("closed");
  }

  @Test
  void bytesThatAreNotTextAreNamedByTheirPlace() {
    sendBytes(new byte[] {'a', (byte) 0xE9});

    assertThatThrownBy(() -> kafka.read(topic))
        .hasMessageContainingAll(topic + "\", partition 0, offset 0", "not UTF-8");
  }

  @Test
  void readsOnlyWhatATransactionCommitted() {
    try (Kafka writer = Kafka.connect(with("kafka.transactional.id", "t"));
        var producer = writer.newProducer()) {
      producer.initTransactions();
      for (String value : List.of("kept", "taken back")) {
        producer.beginTransaction();
        var unused = producer.send(new ProducerRecord<>(topic, 0, null, value.getBytes(UTF_8)));
        producer.flush();
        if (value.equals("kept")) {
          producer.commitTransaction();
        } else {
          producer.abortTransaction();
        }
      }
    }
    sendBytes("after".getBytes(UTF_8));

    assertThat(kafka.awaitRecords(topic, 2, PATIENCE))
        .extracting(ConsumerRecord::value)
        .containsExactly("kept", "after");
  }

  @Test
  void aGroupsLagCountsPartitionsThatItHasNotTouched() throws Exception {
    kafka.sendKeyed(topic, numbers(0, 20).stream().map(key -> entry(key, key)).toList());
    assertThatThrownBy(() -> kafka.lag("readers")).hasMessageContaining("has committed no offsets");

    kafka
        .admin()
        .alterConsumerGroupOffsets(
            "readers", Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(3)))
        .all()
        .get();

    assertThat(kafka.lag("readers")).isEqualTo(17);
    assertThat(kafka.lagByPartition("readers")).hasSize(2);
  }
}
