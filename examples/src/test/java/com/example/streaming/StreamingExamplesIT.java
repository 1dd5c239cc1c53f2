package com.example.streaming;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.split;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.streaming.Kafka;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.Streaming;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** The programs of {@code docs/streaming.md}. */
@WithMiniCluster(MiniService.KAFKA)
class StreamingExamplesIT {
  @Test
  void countsWords(ClusterConfig cluster) {
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster)) {
      kafka.createTopic("orders", 2);
      kafka.send("orders", List.of("a b a", "b a"));
      Dataset<Row> counts =
          streaming
              .lines("orders")
              .select(explode(split(col("value"), " ")).as("word"))
              .groupBy("word")
              .count();
      StreamRun run =
          streaming.submit(
              "word_count", counts.writeStream().outputMode("complete").format("memory"));
      run.awaitCaughtUp(Duration.ofMinutes(1));
      List<Row> rows = streaming.spark().table("word_count").collectAsList();

      assertThat(rows).extracting(Row::toString).containsExactlyInAnyOrder("[a,3]", "[b,2]");
    }
  }

  @Test
  void countsTheWordsOfEachTwoSeconds(ClusterConfig cluster) {
    Map<String, Integer> printed = new ConcurrentHashMap<>();
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster)) {
      kafka.createTopic("lines", 2);
      kafka.send("lines", List.of("to be or", "not to be"));

      JavaPairDStream<String, Integer> counts =
          streaming
              .dstream("lines", "word-counters", Duration.ofSeconds(2))
              .flatMap(line -> List.of(line.split(" ")).iterator())
              .mapToPair(word -> new Tuple2<>(word, 1))
              .reduceByKey(Integer::sum);
      counts.foreachRDD(batch -> printed.putAll(batch.collectAsMap()));
      StreamRun run = streaming.submit(counts);
      run.awaitCaughtUp(Duration.ofMinutes(1));

      assertThat(printed).isEqualTo(Map.of("to", 2, "be", 2, "or", 1, "not", 1));
      assertThat(kafka.lag("word-counters")).isZero();
    }
  }

  @Test
  void sumsRevenueByRegionAndWindow(ClusterConfig cluster) {
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster)) {
      kafka.createTopic("events", 2);
      kafka.send(
          "events",
          List.of(
              "north,o1,10,1000",
              "north,o2,5,4999",
              "south,o3,7,2000",
              "north,o4,1,5000",
              "west,o5,2,60000"));

      streaming
          .submit(
              "revenue",
              RevenueByRegion.revenue(streaming, "events").writeStream().format("memory"))
          .awaitCaughtUp(Duration.ofMinutes(1));

      // The last order's window is still open.
      assertThat(
              streaming
                  .spark()
                  .sql("select unix_millis(window.start), region, revenue from revenue")
                  .collectAsList())
          .extracting(Row::toString)
          .containsExactlyInAnyOrder("[0,north,15]", "[0,south,7]", "[5000,north,1]");
    }
  }

  @Test
  void passesOnLargeOrdersAndSetsBadOnesAside(ClusterConfig mini, @TempDir Path folder) {
    ClusterConfig cluster =
        mini.toBuilder().set("howdah.checkpoints", folder.toUri().toString()).build();
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster)) {
      Stream.of("sales", "sales.bad", "sales.large").forEach(topic -> kafka.createTopic(topic, 1));
      kafka.sendJson(
          "sales",
          List.of(
              Map.of("order", "o1", "amount", 900, "epochMillis", 1),
              Map.of("order", "o2", "amount", 9, "epochMillis", 2),
              Map.of("order", "o3", "amount", "lots", "epochMillis", 3)));

      Dataset<Order> orders = streaming.from("sales").deadLetters("sales.bad").json(Order.class);
      StreamRun run =
          streaming.submit("large", streaming.toTopic(orders.where("amount > 100"), "sales.large"));
      run.awaitCaughtUp(Duration.ofMinutes(1));
      run.stop();

      assertThat(kafka.read("sales.large"))
          .singleElement()
          .matches(each -> each.value().contains("o1"));
      assertThat(kafka.read("sales.bad"))
          .singleElement()
          .matches(each -> each.value().contains("o3"));
    }
  }

  @Test
  void theRevenueExampleRunsOnItsFeed(ClusterConfig cluster) {
    RevenueByRegion.run(cluster, 5);

    try (Kafka kafka = Kafka.connect(cluster)) {
      assertThat(kafka.read("howdah-example-orders"))
          .hasSize(5)
          .allMatch(order -> order.value().matches("[a-z]+,[-\\w]+,\\d+,\\d{13}"));
    }
  }
}
