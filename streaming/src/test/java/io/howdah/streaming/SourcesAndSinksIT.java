package io.howdah.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.streaming.Sale;
import io.howdah.RunFailedException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesAndSinksIT extends OnSpark {
  @Test
  void countsWordsThatWereSentBeforeAndAfterTheStart() {
    kafka.send(topic, List.of("a b a", "b a"));
    Dataset<Row> counts =
        streaming
            .lines(topic)
            .select(explode(split(col("value"), " ")).as("word"))
            .groupBy("word")
            .count();

    StreamRun run =
        streaming.submit(
            "word_count", counts.writeStream().outputMode("complete").format("memory"));
    run.awaitCaughtUp(PATIENCE);
    assertThat(table("word_count")).containsExactlyInAnyOrder("a 3", "b 2");
    kafka.send(topic, Arrays.asList("c a", null));
    run.awaitCaughtUp(PATIENCE);

    assertThat(table("word_count")).containsExactlyInAnyOrder("a 4", "b 2", "c 1");
    assertThat(run.lag()).isZero();
    assertThat(run.inputRate()).isPositive();
    assertThat(run.processingRate()).isPositive();
    assertThat(run.logs()).anyMatch(line -> line.contains("Batch 0: 2 records"));
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void recordsSayWhereTheyCameFrom() {
    String one = newTopic(1);
    kafka.sendKeyed(one, List.of(entry("k", "数据")));
    kafka.send(one, Collections.singletonList(null));

    List<Row> rows = drain("records", streaming.records(one));

    assertThat(rows.get(0).schema().fieldNames())
        .containsExactly("key", "value", "partition", "offset", "time", "topic");
    assertThat(rows)
        .extracting(row -> row.get(0) + " " + row.get(1) + " " + row.get(2) + " " + row.get(3))
        .containsExactly("k 数据 0 0", "null null 0 1");
    assertThat(rows.get(0).getTimestamp(4).getTime()).isEqualTo(kafka.read(one).get(0).timestamp());
  }

  @Test
  void beansGoThroughAQueryAndATopicUnchanged() {
    Sale sale = Sale.of("north", 7);
    sale.setPrice(new BigDecimal("19.990000000000000000"));
    sale.setSoldAt(Instant.parse("2027-01-02T03:04:05.678901Z"));
    sale.setChannel(Sale.Channel.WEB);
    kafka.sendJson(topic, List.of(sale));
    String copy = newTopic(1);

    streaming
        .submit("copy", streaming.toTopic(streaming.json(topic, Sale.class), copy))
        .awaitCaughtUp(PATIENCE);

    assertThat(drain("check", streaming.json(copy, Sale.class)))
        .usingRecursiveFieldByFieldElementComparator()
        .containsExactly(sale);
  }

  @Test
  void recordsGoToATopicAsTheyAre() {
    kafka.sendKeyed(topic, List.of(entry("k", "v")));
    String copy = newTopic(1);

    streaming
        .submit("copy", streaming.toTopic(streaming.from(topic).bytes(), copy))
        .awaitCaughtUp(PATIENCE);

    assertThat(kafka.read(copy))
        .extracting(each -> each.key() + each.value())
        .containsExactly("kv");
    assertThatThrownBy(() -> streaming.toTopic(streaming.lines(topic), "nowhere"))
        .hasMessageContaining("no topic \"nowhere\"");
  }

  @Test
  void catchingUpIncludesTheWindowsThatTheWatermarkClosed() {
    kafka.send(topic, List.of("north,5,1000", "north,7,59000", "south,1,30000", "north,9,200000"));
    Dataset<Row> revenue =
        streaming
            .csv(topic, Sale.class, "region", "amount", "soldAt")
            .withWatermark("soldAt", "10 seconds")
            .groupBy(window(col("soldAt"), "1 minute"), col("region"))
            .sum("amount")
            .drop("window");

    streaming.submit("revenue", revenue.writeStream().format("memory")).awaitCaughtUp(PATIENCE);

    assertThat(table("revenue")).containsExactlyInAnyOrder("north 12", "south 1");
  }

  @Test
  void aRecordThatDoesNotParseFailsTheQueryUntilItHasSomewhereToGo() {
    sendBytes("{\"region\":\"north\",\"amount\":1}".getBytes(UTF_8));
    sendBytes("{\"region\":\"south\",\"amount\":\"lots\"}".getBytes(UTF_8));
    sendBytes(new byte[] {(byte) 0xFF});
    sendBytes(null);

    // The query does not even use the field that is wrong.
    assertThatThrownBy(() -> drain("sales", streaming.json(topic, Sale.class).select("region")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll(topic + "\", partition 0, offset 1", "amount", "deadLetters");
    String dead = newTopic(1);
    assertThat(drain("sales", streaming.from(topic).deadLetters(dead).json(Sale.class)))
        .extracting(Sale::getRegion)
        .containsExactly("north");

    List<Row> letters = drain("letters", streaming.from(dead).bytes());
    assertThat(letters).hasSize(3);
    assertThat(letters.get(1).<byte[]>getAs("value")).containsExactly(0xFF);
    assertThat(letters.get(1).<Row>getList(6))
        .extracting(header -> header.get(0) + "=" + new String(header.<byte[]>getAs(1), UTF_8))
        .containsExactly(
            "howdah.topic=" + topic,
            "howdah.partition=0",
            "howdah.offset=2",
            "howdah.error=its value is not UTF-8 text");
  }

  @Test
  void linesThatAreNotTextAreNotPatchedUp() {
    sendBytes(new byte[] {'c', 'a', 'f', (byte) 0xE9});

    assertThatThrownBy(() -> drain("lines", streaming.lines(topic)))
        .hasMessageContainingAll("offset 0", "not UTF-8");
  }

  @Test
  void latestMeansTheMomentOfSubmit() {
    kafka.send(topic, List.of("before"));
    Dataset<String> lines = streaming.from(topic).option("startingOffsets", "latest").lines();

    StreamRun run = streaming.submit("late", lines.writeStream().format("memory"));
    kafka.send(topic, List.of("after"));
    run.awaitCaughtUp(PATIENCE);

    assertThat(table("late")).containsExactly("after");
  }

  @Test
  void readsSeveralSourcesAndPartitionsThatAreAddedLater() throws Exception {
    String second = newTopic(1);
    String third = newTopic(1);
    kafka.send(topic, List.of("a"));
    kafka.send(third, List.of("c"));
    Dataset<String> all = streaming.from(topic, second).lines().union(streaming.lines(third));
    StreamRun run = streaming.submit("every", all.writeStream().format("memory"));

    kafka.admin().createPartitions(Map.of(second, NewPartitions.increaseTo(2))).all().get();
    try (var producer = kafka.newProducer()) {
      producer.send(new ProducerRecord<>(second, 1, null, "b".getBytes(UTF_8))).get();
    }
    run.awaitCaughtUp(PATIENCE);

    assertThat(table("every")).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void runsSparksOwnSourcesToo(@TempDir Path inbox) throws IOException {
    Files.writeString(inbox.resolve("first.txt"), "from a file");
    Dataset<Row> lines = streaming.spark().readStream().text(inbox.toUri().toString());

    streaming.submit("files", lines.writeStream().format("memory")).awaitCaughtUp(PATIENCE);

    assertThat(table("files")).containsExactly("from a file");
  }

  @Test
  void mistakesAreRefusedBeforeAnythingStarts() {
    Dataset<String> lines = streaming.lines(topic);

    assertThatThrownBy(() -> streaming.lines("absent")).hasMessageContaining("no topic \"absent\"");
    assertThatThrownBy(() -> streaming.from(topic).deadLetters(topic))
        .hasMessageContaining("round for ever");
    assertThatThrownBy(() -> streaming.from(topic).option("startingOffset", "latest"))
        .hasMessageContaining("Did you mean startingOffsets?");
    assertThatThrownBy(() -> streaming.submit("../up", lines.writeStream().format("noop")))
        .hasMessageContaining("names a checkpoint's folder");
    assertThatThrownBy(() -> streaming.submit("a-b", lines.writeStream().format("memory")))
        .hasMessageContaining("its table's");
    assertThatThrownBy(
            () -> streaming.submit("sum", lines.groupBy().count().writeStream().format("memory")))
        .hasMessageContaining("outputMode(\"update\")");
    assertThat(streaming.spark().streams().active()).isEmpty();
  }
}
