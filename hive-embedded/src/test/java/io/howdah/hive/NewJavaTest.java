package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

@EnabledForJreRange(minVersion = 23)
class NewJavaTest {
  @Test
  void refusesAClusterBeforeItConnects() {
    ClusterConfig cluster =
        ClusterConfig.builder()
            .hdfs("hdfs://127.0.0.1:1")
            .metastore("thrift://127.0.0.1:1")
            .build();

    assertThatThrownBy(() -> EmbeddedHive.open(cluster))
        .hasMessageContainingAll("Hive on a cluster does not work on Java", "Use Java 17 or 21");
  }
}
