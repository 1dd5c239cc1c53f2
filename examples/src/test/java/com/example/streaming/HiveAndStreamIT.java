package com.example.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.RunState;
import io.howdah.hive.EmbeddedHive;
import io.howdah.streaming.Kafka;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.Streaming;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@WithMiniCluster(MiniService.KAFKA)
class HiveAndStreamIT {
  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void hiveReadsWhatAStreamInTheSameJvmIsWriting(
      String format, ClusterConfig mini, @TempDir Path folder) {
    ClusterConfig cluster =
        mini.toBuilder()
            .set("howdah.checkpoints", folder.resolve("checkpoints").toUri().toString())
            .build();
    String topic = "landed-" + format;
    String table = folder.resolve("orders").toUri().toString();
    try (Kafka kafka = Kafka.connect(cluster);
        Streaming streaming = Streaming.open(cluster);
        EmbeddedHive hive = EmbeddedHive.temporary()) {
      kafka.createTopic(topic, 2);
      kafka.send(topic, List.of("north,o1,10,1000", "south,o2,7,2000"));
      StreamRun run =
          streaming.submit(
              "land",
              streaming
                  .csv(topic, Order.class)
                  .select("region", "amount")
                  .writeStream()
                  .format(format)
                  .option("path", table));
      run.awaitCaughtUp(Duration.ofMinutes(1));
      hive.execute(
          "create external table orders (region string, amount bigint) stored as "
              + format
              + " location '"
              + table
              + "'");
      kafka.send(topic, List.of("north,o3,5,3000"));
      run.awaitCaughtUp(Duration.ofMinutes(1));

      assertThat(
              hive.query(
                  "select region, cast(sum(amount) as int) as revenue from orders group by region"))
          .extracting(row -> row.getString("region") + " " + row.getInt("revenue"))
          .containsExactlyInAnyOrder("north 15", "south 7");
      assertThat(run.stop().state()).isEqualTo(RunState.SUCCEEDED);
    }
  }
}
