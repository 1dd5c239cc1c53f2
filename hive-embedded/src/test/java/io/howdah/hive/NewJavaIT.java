package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

@EnabledForJreRange(minVersion = 23)
class NewJavaIT {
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

  @Test
  void refusesAFullUriInALocalSessionBeforeItConnects() throws IOException {
    try (ServerSocket nameNode = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        EmbeddedHive hive = EmbeddedHive.temporary()) {
      String path = "://127.0.0.1:" + nameNode.getLocalPort() + "/data";
      hive.execute("create table t (a int)");

      assertThat(
              List.of(
                  "create external table far (a int) location 'hdfs" + path + "'",
                  "create database far location 'hdfs" + path + "'",
                  "alter table t set location 'hdfs" + path + "'; select * from t",
                  "insert overwrite directory 'hdfs" + path + "' select 1",
                  "load data inpath 'webhdfs" + path + "' into table t",
                  "add file hdfs" + path,
                  "dfs -ls hdfs" + path))
          .allSatisfy(
              hql ->
                  assertThatThrownBy(() -> hive.execute(hql))
                      .hasMessageContaining("hdfs://127.0.0.1 does not work on Java"));
      nameNode.setSoTimeout(1);
      assertThatThrownBy(nameNode::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }
}
