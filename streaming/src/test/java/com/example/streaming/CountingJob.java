package com.example.streaming;

import io.howdah.ClusterConfig;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.Streaming;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;

/** Counts a topic's values in small batches. Arguments: the broker, the topic and the root. */
public final class CountingJob {
  private CountingJob() {}

  public static void main(String[] args) {
    ClusterConfig cluster =
        ClusterConfig.builder().kafka(args[0]).set("howdah.checkpoints", args[2]).build();
    try (Streaming streaming = Streaming.open(cluster)) {
      StreamRun run = streaming.submit("counts", counts(streaming, args[1]));
      run.awaitCaughtUp(Duration.ofMinutes(2));
    }
  }

  public static DataStreamWriter<Row> counts(Streaming streaming, String topic) {
    Dataset<Row> counts =
        streaming
            .from(topic)
            .option("maxOffsetsPerTrigger", "25000")
            .lines()
            .groupBy("value")
            .count();
    return streaming
        .toCallback(
            counts,
            (batch, id) -> {
              Map<String, Long> totals = new TreeMap<>();
              batch.collectAsList().forEach(row -> totals.put(row.getString(0), row.getLong(1)));
              System.out.println("counts " + totals);
            })
        .outputMode("complete");
  }
}
