package com.example.streaming;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.window;

import com.example.Example;
import io.howdah.ClusterConfig;
import io.howdah.streaming.Kafka;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.Streaming;
import io.howdah.testkit.MiniService;
import java.time.Duration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Prints each region's revenue in windows of five seconds, while orders come in. It runs on the
 * Kafka in your {@code howdah.properties}, or else on a broker of its own.
 */
public final class RevenueByRegion {
  private static final String TOPIC = "howdah-example-orders";

  private RevenueByRegion() {}

  public static void main(String[] args) {
    Example.run(cluster -> run(cluster, 150), MiniService.KAFKA);
  }

  static void run(ClusterConfig cluster, int orders) {
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster)) {
      if (!kafka.topics().contains(TOPIC)) {
        kafka.createTopic(TOPIC, 2);
      }
      StreamRun run =
          streaming.submit(
              "revenue",
              revenue(streaming, TOPIC)
                  .writeStream()
                  .outputMode("update")
                  .trigger(Trigger.ProcessingTime("2 seconds"))
                  .format("console")
                  .option("truncate", false));
      OrderFeed.send(kafka, TOPIC, orders);
      run.awaitCaughtUp(Duration.ofMinutes(1));
    }
  }

  static Dataset<Row> revenue(Streaming streaming, String topic) {
    return streaming
        .csv(topic, Order.class, "region", "order", "amount", "epochMillis")
        .withColumn("time", timestamp_millis(col("epochMillis")))
        .withWatermark("time", "10 seconds")
        .groupBy(window(col("time"), "5 seconds"), col("region"))
        .agg(sum("amount").as("revenue"));
  }
}
