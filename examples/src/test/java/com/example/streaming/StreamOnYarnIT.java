package com.example.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.WithEveryService;
import io.howdah.ClusterConfig;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.streaming.Kafka;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

@WithEveryService
class StreamOnYarnIT {
  @Test
  void theSameProgramRunsOnYarnWithItsCheckpointOnHdfs(ClusterConfig mini) {
    try (Kafka kafka = Kafka.connect(mini);
        ClusterFiles files = ClusterFiles.connect(mini)) {
      kafka.createTopic("words", 2);
      kafka.createTopic("counts", 1);
      kafka.send("words", List.of("a b a", "b a"));
      ClusterConfig cluster =
          mini.toBuilder()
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
