package io.howdah.livy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.Run;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultContract;
import io.howdah.contract.FaultyProxy;
import io.howdah.contract.Leaks;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real Livy and WebHDFS, under faults and under load. */
class FaultsIT extends FaultContract {
  private static ScriptedSpark spark;
  private static MiniCluster hdfs;

  private FaultyProxy livy;
  private FaultyProxy nameNode;
  private FaultyProxy dataNode;

  public static final class LivyClient implements Client {
    private final Livy livy;

    public LivyClient(ClusterConfig config) {
      livy = Livy.connect(config);
    }

    @Override
    public Run submit(Work work) {
      return livy.submit(ScriptedSpark.script(work.script()).files(work.payload()).build());
    }

    @Override
    public Run attach(String id) {
      return livy.attach(id);
    }

    @Override
    public Map<String, Runnable> otherCalls() {
      return Map.of("attach", () -> livy.attach(0), "batches", livy::batches, "check", livy::check);
    }

    @Override
    public void close() {
      livy.close();
    }
  }

  @BeforeAll
  static void start() throws IOException {
    spark = new ScriptedSpark();
    hdfs = MiniCluster.start(MiniService.HDFS);
  }

  @AfterAll
  static void stop() {
    spark.close();
    hdfs.close();
  }

  @BeforeEach
  void interpose() throws IOException {
    String node =
        URI.create(
                Gateway.http("PUT", webHdfs("/tmp/any", "CREATE"))
                    .headers()
                    .firstValue("location")
                    .orElseThrow())
            .getAuthority();
    livy = proxyBefore(spark.config.get("howdah.livy").orElseThrow());
    dataNode = proxyBefore("http://" + node);
    nameNode =
        proxyBefore(hdfs.config().get("howdah.webhdfs").orElseThrow())
            .rewriting(node, "localhost:" + dataNode.port());
    storm.at(livy, 3, 3).at(nameNode, 1, 12).at(dataNode, 1, 3);
  }

  @AfterEach
  void reset() throws IOException {
    spark.reset();
  }

  @Override
  protected ClusterConfig config() {
    return hdfs.config().toBuilder()
        .livy("http://localhost:" + livy.port())
        .set("howdah.webhdfs", "http://localhost:" + nameNode.port())
        .build();
  }

  @Override
  protected Client connect(ClusterConfig config) {
    return new LivyClient(config);
  }

  @Override
  protected void aimAtTheStart(int round) {
    livy.aim(livy.kinds().get((round + 1) % livy.kinds().size()), "POST /batches");
  }

  @Override
  protected FaultyProxy stallUpload() {
    dataNode.aim(Fault.STALLED_REQUEST, midUpload());
    return dataNode;
  }

  @Override
  protected List<Runnable> restarts() {
    return List.of(spark::restart);
  }

  @Override
  protected boolean losesItsRunsInARestart() {
    return true;
  }

  @Override
  protected int starts(Work work) {
    return work.notedStarts();
  }

  @Override
  protected void assertWhole(Work work) {
    try {
      List<String> staged =
          Pattern.compile("/user/\\S*/" + work.name())
              .matcher(spark.calls().toString())
              .results()
              .map(MatchResult::group)
              .toList();
      String content =
          Gateway.http("GET", webHdfs(staged.get(0), "OPEN"))
              .headers()
              .firstValue("location")
              .orElseThrow();
      assertThat(Gateway.http("GET", content).body().getBytes(UTF_8))
          .hasSize(work.text().length())
          .isEqualTo(work.text().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected int manyFaults() {
    return 60;
  }

  private static String webHdfs(String path, String operation) {
    return hdfs.config().get("howdah.webhdfs").orElseThrow()
        + "/webhdfs/v1"
        + path
        + "?user.name=tester&op="
        + operation;
  }

  @Test
  void aFewClientsAndRunsLeaveNothing() throws IOException {
    cycle(Leaks.FEW);
    watch(40);
  }

  @Test
  @Tag("soak")
  void manyClientsAndRunsLeaveNothing() throws IOException {
    cycle(Leaks.MANY);
    watch(1000);
  }

  private void cycle(int cycles) throws IOException {
    Path file = Files.writeString(folder.resolve("rates.csv"), "1");
    ClusterConfig direct =
        hdfs.config().toBuilder().livy(spark.config.get("howdah.livy").orElseThrow()).build();
    Leaks.assertNoneAfter(
        cycles,
        () -> {
          try (Livy client = Livy.connect(direct)) {
            LivyRun run = client.submit(ScriptedSpark.script("echo done").files(file).build());
            run.await();
            assertThat(run.logs()).containsExactly("done");
          }
        });
  }

  private void watch(int runs) {
    try (Livy client = Livy.connect(spark.config)) {
      Leaks.assertNoneAfter(
          1,
          () ->
              Leaks.watch(
                  runs, i -> client.submit(ScriptedSpark.script("true").build()), () -> {}));
    }
  }
}
