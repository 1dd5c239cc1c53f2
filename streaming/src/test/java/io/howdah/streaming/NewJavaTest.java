package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

@EnabledForJreRange(minVersion = 23)
class NewJavaTest {
  @Test
  void refusesHdfsWhereTasksWouldWriteAsAnotherUser() {
    ClusterConfig cluster =
        ClusterConfig.builder().hdfs("hdfs://127.0.0.1:1").kafka("127.0.0.1:1").build();

    assertThatThrownBy(() -> Streaming.open(cluster))
        .hasMessageContainingAll("Spark with HDFS does not work on Java", "Use Java 17 or 21");
  }

  @Test
  void refusesAClusterOfSparks() {
    ClusterConfig cluster =
        ClusterConfig.builder()
            .kafka("127.0.0.1:1")
            .set("spark.master", "spark://127.0.0.1:1")
            .build();

    assertThatThrownBy(() -> Streaming.open(cluster))
        .hasMessageContainingAll("Spark on a cluster does not work on Java", "spark.master");
  }

  @Test
  void refusesAFullHdfsUriInALocalStream(@TempDir Path folder) {
    String hdfs = "hdfs://127.0.0.1:1/data";
    try (Streaming streaming =
        Streaming.open(ClusterConfig.local(folder).toBuilder().kafka("127.0.0.1:1").build())) {
      Dataset<Row> rows = streaming.spark().readStream().format("rate").load();
      List<ThrowingCallable> uses =
          List.of(
              () ->
                  streaming.submit(
                      "q", rows.writeStream().format("noop").option("checkpointLocation", hdfs)),
              () -> streaming.submit("q", rows.writeStream().format("json").option("path", hdfs)),
              () -> streaming.spark().readStream().text(hdfs),
              () -> streaming.spark().range(1).write().json(hdfs));

      for (ThrowingCallable use : uses) {
        assertThatThrownBy(use).hasMessageContaining("hdfs://127.0.0.1 does not work on Java");
      }
    }
  }
}
