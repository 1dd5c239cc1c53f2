package com.example.livy;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.RunState;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import org.junit.jupiter.api.Test;

@WithMiniCluster(MiniService.LIVY)
class LivyDemoIT {
  @Test
  void shipsNoneOfTheEnginesOnThisClasspath(ClusterConfig cluster) {
    try (Livy livy = Livy.connect(cluster)) {
      assertThat(livy.shipment(LivyBatch.builder().mainClass(Etl.class).build()).libraries())
          .filteredOn(library -> !library.startsWith("howdah-examples-"))
          .containsExactlyInAnyOrder(
              "az-core-3.58.0.jar",
              "azkaban-common-3.58.0.jar",
              "az-hadoop-jobtype-plugin-3.58.0.jar");
    }
  }

  @Test
  void runsTheJobWithNoJarBuilt(ClusterConfig cluster) {
    assertThat(LivyDemo.run(cluster).status().state()).isEqualTo(RunState.SUCCEEDED);
  }
}
