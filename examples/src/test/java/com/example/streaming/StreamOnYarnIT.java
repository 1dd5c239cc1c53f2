package com.example.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.streaming.Kafka;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class StreamOnYarnIT {
  @Test
  void theSameProgramRunsOnYarnWithItsCheckpointOnHdfs() {
    try (MiniCluster mini =
            MiniCluster.start(MiniService.YARN, MiniService.LIVY, MiniService.KAFKA);
        Kafka kafka = Kafka.connect(mini.config());
        ClusterFiles files = ClusterFiles.connect(mini.config())) {
      kafka.createTopic("words", 2);
      kafka.createTopic("counts", 1);
      kafka.send("words", List.of("a b a", "b a"));
      ClusterConfig cluster =
          mini.config().toBuilder()
              .set("howdah.checkpoints", "/user/tester/checkpoints")
              .set("spark.sql.shuffle.partitions", "3")
              .build();

      try (Livy livy = Livy.connect(cluster)) {
        livy.submit(
                LivyBatch.builder().mainClass(WordsToTopic.class).args("words", "counts").build())
            .await();
      }

      assertThat(kafka.read("counts"))
          .extracting(ConsumerRecord::value)
          .containsExactlyInAnyOrder(
              "{\"word\":\"a\",\"count\":3}", "{\"word\":\"b\",\"count\":2}");
      String checkpoint = "/user/tester/checkpoints/word_count/";
      assertThat(files.readString(checkpoint + "offsets/0"))
          .contains("\"spark.sql.shuffle.partitions\":\"3\"");
      assertThat(files.exists(checkpoint + "howdah/owner.1.end")).isTrue();
    }
  }
}
