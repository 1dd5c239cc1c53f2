package com.example;

import io.howdah.ClusterConfig;
import io.howdah.streaming.Kafka;
import io.howdah.streaming.Streaming;
import java.time.Duration;
import java.util.Arrays;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Counts the lines of a topic. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    ClusterConfig cluster = ClusterConfig.load();
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster)) {
      kafka.createTopic("alone", 1);
      kafka.send("alone", Arrays.asList("a", "a"));
      Dataset<Row> counts = streaming.lines("alone").groupBy("value").count();
      streaming
          .submit("counts", counts.writeStream().outputMode("complete").format("memory"))
          .awaitCaughtUp(Duration.ofMinutes(3));
      System.out.println("streaming: " + streaming.spark().table("counts").collectAsList());
    }
  }
}
