package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

@EnabledForJreRange(minVersion = 23)
class NewJavaTest {
  @Test
  void refusesHdfsWhereTasksWouldWriteAsAnotherUser() {
    ClusterConfig cluster =
        ClusterConfig.builder().hdfs("hdfs://127.0.0.1:1").kafka("127.0.0.1:1").build();

    assertThatThrownBy(() -> Streaming.open(cluster))
        .hasMessageContainingAll("Spark with HDFS does not work on Java", "Use Java 17 or 21");
  }
}
