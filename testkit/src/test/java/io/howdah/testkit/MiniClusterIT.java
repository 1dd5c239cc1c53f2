package io.howdah.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.contract.ChildJvm;
import io.howdah.internal.http.Http;
import io.howdah.testkit.internal.Ports;
import io.howdah.testkit.internal.ServerJava;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.junit.jupiter.api.Test;

class MiniClusterIT {
  @Test
  void startsRealServersAndLeavesOnlyTheirLogs() {
    Path logs;
    String node = "localhost:" + Ports.free();
    String history = "localhost:" + Ports.free();
    try (MiniCluster mini =
            MiniCluster.builder()
                .services(MiniService.YARN)
                .set(MiniService.YARN, "yarn.nodemanager.webapp.address", node)
                .set(MiniService.YARN, "mapreduce.jobhistory.webapp.address", history)
                .start();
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
      assertThat(http.send(new HttpGet("http://" + node + "/ws/v1/node/info")).body())
          .contains("nodeManagerVersion");
      assertThat(http.send(new HttpGet("http://" + history + "/ws/v1/history/info")).body())
          .contains("historyInfo");
      assertThat(config.user()).isNotEqualTo(mini.superuser());
      assertThat(config.siteFiles()).isEmpty();
    }

    assertThat(ProcessHandle.current().descendants()).isEmpty();
    assertThat(logs.resolve("hadoop.log")).content().contains("NameNode");
    assertThat(logs.resolveSibling("data")).doesNotExist();
  }

  @Test
  void aLaterStartMapsTheClassesOfAnEarlierOne() throws IOException {
    assumeThat(ServerJava.home().resolve("lib/server/classes.jsa")).exists();
    assumeThat(System.getenv("MINI_CLUSTER_CACHE")).isNotEqualTo("off");
    assumeThat(Path.of("/proc/self/maps")).exists();
    MiniCluster.start(MiniService.HDFS).close();

    try (MiniCluster mini = MiniCluster.start(MiniService.HDFS)) {
      long server = ProcessHandle.current().children().findFirst().orElseThrow().pid();

      assertThat(Files.readString(Path.of("/proc/" + server + "/maps")))
          .as("the JVM with logs in %s", mini.logDirectory())
          .containsPattern("/howdah/hdfs-\\w+/classes.jsa");
    }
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
