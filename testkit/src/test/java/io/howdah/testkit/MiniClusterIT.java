package io.howdah.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.contract.ChildJvm;
import io.howdah.internal.http.Http;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.junit.jupiter.api.Test;

class MiniClusterIT {
  @Test
  void startsRealServersAndLeavesOnlyTheirLogs() {
    Path logs;
    try (MiniCluster mini = MiniCluster.start(MiniService.YARN);
        Http http = new Http(mini.config())) {
      logs = mini.logDirectory();
      ClusterConfig config = mini.config();

      assertThat(
              http.send(
                      new HttpGet(
                          config.get("howdah.yarn.web").orElseThrow() + "/ws/v1/cluster/info"))
                  .body())
          .contains("STARTED", "3.4.3");
      assertThat(
              http.send(
                      new HttpGet(
                          config.get("howdah.webhdfs").orElseThrow()
                              + "/webhdfs/v1/tmp?op=GETFILESTATUS"))
                  .body())
          .contains("1777");
      assertThat(config.user()).isNotEqualTo(mini.superuser());
      assertThat(config.siteFiles()).isEmpty();
    }

    assertThat(ProcessHandle.current().descendants()).isEmpty();
    assertThat(logs.resolve("hadoop.log")).content().contains("NameNode");
    assertThat(logs.resolveSibling("data")).doesNotExist();
  }

  @Test
  void aServerThatDoesNotStartSaysWhy() {
    assertThatThrownBy(
            () ->
                MiniCluster.builder()
                    .services(MiniService.HDFS)
                    .set(MiniService.HDFS, "dfs.replication.max", "0")
                    .start())
        .isInstanceOf(HowdahException.class)
        .hasMessageContainingAll("hadoop server exited", "dfs.replication.max");
    assertThatThrownBy(
            () -> MiniCluster.builder().services(MiniService.HDFS).hadoopVersion("1.2.1").start())
        .hasMessageContaining("no Hadoop 1.2.1");
    assertThatThrownBy(() -> MiniCluster.start()).hasMessageContaining("no services");
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void nothingOutlivesATestThatIsKilled() throws Exception {
    Process test = ChildJvm.start(Doomed.class);
    try {
      Path logs = Path.of(ChildJvm.awaitLine(test, "logs: "));
      List<ProcessHandle> servers = test.descendants().toList();
      assertThat(servers).isNotEmpty();

      test.destroyForcibly();

      await()
          .untilAsserted(
              () -> assertThat(servers).noneMatch(server -> server.info().command().isPresent()));
      assertThat(logs.resolveSibling("data")).doesNotExist();
    } finally {
      test.destroyForcibly();
    }
  }

  static final class Doomed {
    public static void main(String[] args) throws IOException {
      System.out.println("logs: " + MiniCluster.start(MiniService.HDFS).logDirectory());
      System.in.read();
    }

    private Doomed() {}
  }
}
