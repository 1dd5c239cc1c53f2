package com.example.wordcount;

import static io.howdah.testkit.RunAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.Shipment;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import io.howdah.yarn.YarnRun;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;

@WithMiniCluster(MiniService.YARN)
class WordCountIT {
  @Test
  void counts(ClusterConfig cluster) {
    try (Yarn yarn = Yarn.connect(cluster)) {
      yarn.files().writeString("/test/words.txt", "to be or not to be");
      YarnRun run =
          yarn.submit(
              YarnJob.builder()
                  .name("word count")
                  .mapper(WordCountMapper.class)
                  .reducer(WordCountReducer.class)
                  .input("/test/words.txt")
                  .output("/test/counts")
                  .overwrite()
                  .build());
      run.await();
      List<String> counts = yarn.files().readLines("/test/counts");

      assertThat(counts).containsExactly("be\t2", "not\t1", "or\t1", "to\t2");
      assertThat(run).succeeds();
      assertThat(run.counters().findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue())
          .isEqualTo(6);
    }
  }

  @Test
  void shipsNoneOfTheEnginesThatAreOnTheClasspath(ClusterConfig cluster) {
    try (Yarn yarn = Yarn.connect(cluster)) {
      YarnJob job =
          YarnJob.builder()
              .mapper(WordCountMapper.class)
              .input("/in")
              .output("/out")
              .packaging(Packaging.defaults().include("guava-*.jar").exclude("logback.xml"))
              .build();
      Shipment shipment = yarn.shipment(job);

      assertThat(shipment.libraries())
          .filteredOn(jar -> !jar.matches("howdah-examples-.*|az.*-3\\.58\\.0\\.jar"))
          .containsExactly("guava-33.4.8-jre.jar");
    }
  }
}
