package io.howdah.yarn;

import io.howdah.ClusterConfig;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A client of the shared mini YARN for each test. */
@WithMiniCluster(MiniService.YARN)
abstract class OnMiniYarn {
  ClusterConfig cluster;
  Yarn yarn;
  Jobs jobs;

  @BeforeEach
  void connect(ClusterConfig cluster) {
    this.cluster = cluster;
    yarn = Yarn.connect(cluster);
    jobs = new Jobs(yarn);
  }

  @AfterEach
  void close() {
    yarn.close();
  }

  Yarn connectWith(String key, String value) {
    return Yarn.connect(cluster.toBuilder().set(key, value).build());
  }
}
