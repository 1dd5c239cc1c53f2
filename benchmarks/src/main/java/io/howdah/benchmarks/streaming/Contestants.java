package io.howdah.benchmarks.streaming;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Side;
import io.howdah.internal.Folders;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.Streaming;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * The ways to run a query. Each attempt has a new Spark context on all cores, whose start is not
 * timed, and a new checkpoint on the local disk.
 */
final class Contestants {
  private final ClusterConfig config;

  Contestants(ClusterConfig config) {
    this.config = config;
    // Opens the packages for which plain Spark needs flags.
    Streaming.open(config).close();
  }

  Side howdah(Work work, Race race) {
    return side(
        "Howdah",
        checkpoint -> {
          try (Streaming streaming =
              Streaming.open(config.toBuilder().set("howdah.checkpoints", checkpoint).build())) {
            return race.run(
                updates -> {
                  StreamRun run =
                      streaming.submit(
                          "race",
                          streaming
                              .toCallback(
                                  work.howdah().apply(streaming),
                                  (batch, id) -> updates.accept(batch.collectAsList()))
                              .outputMode("update"));
                  return () -> run.awaitCaughtUp(Duration.ofMinutes(5));
                });
          }
        });
  }

  Side defaults(Work work, Race race) {
    return spark("Spark's defaults", Map.of(), work, race);
  }

  Side partitionsSet(Work work, Race race) {
    String cores = String.valueOf(Runtime.getRuntime().availableProcessors());
    return spark(
        "Spark, shuffle partitions set", Map.of("spark.sql.shuffle.partitions", cores), work, race);
  }

  /** Spark is also spared its web interface, and told to start at the earliest offset. */
  private Side spark(String name, Map<String, Object> settings, Work work, Race race) {
    return side(
        name,
        checkpoint -> {
          try (SparkSession spark =
              SparkSession.builder()
                  .master("local[*]")
                  .config("spark.ui.enabled", "false")
                  .config("spark.driver.host", "localhost")
                  .config(settings)
                  .getOrCreate()) {
            try {
              return race.run(
                  updates -> start(spark, work, checkpoint, updates)::processAllAvailable);
            } finally {
              for (StreamingQuery query : spark.streams().active()) {
                query.stop();
              }
              org.apache.spark.sql.execution.streaming.state.StateStore.stop();
            }
          }
        });
  }

  private StreamingQuery start(
      SparkSession spark, Work work, String checkpoint, Consumer<List<Row>> updates)
      throws TimeoutException {
    Dataset<Row> lines =
        spark
            .readStream()
            .format("kafka")
            .option("kafka.bootstrap.servers", config.get("howdah.kafka").orElseThrow())
            .option("subscribe", work.topic())
            .option("startingOffsets", "earliest")
            .load()
            .selectExpr("cast(value as string)");
    VoidFunction2<Dataset<Row>, Long> collect =
        (batch, id) -> updates.accept(batch.collectAsList());
    return work.plain()
        .apply(lines)
        .writeStream()
        .outputMode("update")
        .foreachBatch(collect)
        .option("checkpointLocation", checkpoint)
        .start();
  }

  private interface Attempt {
    Side.Sample with(String checkpoint) throws Exception;
  }

  private static Side side(String name, Attempt attempt) {
    return new Side(
        name,
        () -> {
          Path folder = Folders.temporary("benchmark");
          try {
            return attempt.with(folder.toUri().toString());
          } finally {
            Folders.delete(folder);
          }
        });
  }
}
