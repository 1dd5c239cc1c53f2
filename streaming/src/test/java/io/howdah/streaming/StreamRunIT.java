package io.howdah.streaming;

import io.howdah.ClusterConfig;
import io.howdah.Run;
import io.howdah.contract.RunContract;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

@WithMiniCluster({MiniService.KAFKA, MiniService.HDFS})
class StreamRunIT extends RunContract {
  private static ClusterConfig config;

  @BeforeAll
  static void fill(ClusterConfig cluster, @TempDir Path root) {
    config =
        OnKafka.forThisJava(cluster).toBuilder()
            .set("howdah.checkpoints", root.toUri().toString())
            .build();
    try (Kafka kafka = Kafka.connect(cluster)) {
      kafka.createTopic("contract", 1);
      kafka.send("contract", List.of("a"));
    }
  }

  @Override
  protected Client connect() {
    Streaming streaming = Streaming.open(config);
    Dataset<String> lines = streaming.lines("contract");
    return new Client() {
      /** A stream's log begins with its name. */
      @Override
      public Run succeeding() {
        return streaming.submit(
            LOG_LINE, lines.writeStream().format("noop").trigger(Trigger.AvailableNow()));
      }

      @Override
      public Run failing() {
        return streaming.submit(
            "failing",
            streaming.toCallback(
                lines,
                (batch, id) -> {
                  throw new IOException(FAILURE);
                }));
      }

      @Override
      public Run endless() {
        return streaming.submit("endless", lines.writeStream().format("noop"));
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.empty();
      }

      @Override
      public void close() {
        streaming.close();
      }
    };
  }
}
