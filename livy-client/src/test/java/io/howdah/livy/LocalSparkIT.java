package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.alibaba.fastjson2.JSON;
import com.example.Etl;
import com.example.Plain;
import com.example.ShowConfig;
import io.howdah.ClusterConfig;
import io.howdah.RunFailedException;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalSparkIT extends InEveryMode {
  @BeforeAll
  void start() {
    mini = MiniCluster.start(MiniService.HDFS, MiniService.LIVY);
  }

  @Override
  void afterTheDesignsProgram(Livy livy, LivyRun deleted, LivyRun fromTheIde) {
    assertThat(deleted.logs()).contains("sum 10 as tester for [2027-01-02]");
    assertThat(fromTheIde.logs()).contains("sum 10 as tester for []");
    assertThat(fromTheIde.name()).hasValue("Etl");
  }

  @Test
  void runsAsAnotherUserWithFilesWhoseNamesHaveSpaces(@TempDir Path dir) throws IOException {
    Path rates = Files.writeString(dir.resolve("daily rates.csv"), "Zürich 销售");
    upload("/my%20libs/caf%C3%A9.txt", new byte[] {1});
    try (Livy livy = Livy.connect(cluster())) {
      LivyRun run =
          livy.as("alice")
              .submit(
                  LivyBatch.builder()
                      .name("für Alice")
                      .mainClass(Etl.class)
                      .files(rates)
                      .files("/my libs/café.txt")
                      .args("read", "daily rates.csv", "Zürich 销售")
                      .build());

      run.await(PATIENCE);

      assertThat(run.proxyUser()).hasValue("alice");
      assertThat(run.owner()).hasValue("tester");
      assertThat(run.logs()).anyMatch(line -> line.contains("/user/alice/.howdah/livy/files/"));
    }
  }

  @Test
  void aUserWhoMayNotActForOthersIsToldTheKey() {
    try (Livy livy = Livy.connect(cluster().toBuilder().user("bob").build())) {
      assertThatThrownBy(
              () ->
                  livy.submit(LivyBatch.builder().file("/apps/etl.jar").proxyUser("alice").build()))
          .hasMessageContainingAll("does not let bob act for alice", "livy.superusers");
      assertThatThrownBy(
              () -> livy.as("alice").submit(LivyBatch.builder().mainClass(Plain.class).build()))
          .hasMessageContaining("hadoop.proxyuser.bob.hosts");
    }
  }

  @Test
  void killsABatchWhoseProxyUserAGatewayOverrides() {
    try (Gateway gateway = addingDoAs("knox");
        Livy livy = gateway.connect()) {
      assertThatThrownBy(
              () -> livy.as("alice").submit(LivyBatch.builder().file("/apps/none.jar").build()))
          .hasMessageContainingAll("Livy started it as knox", "doAs");
    }
  }

  @Test
  void aLivyThatRunsAsAnotherUserIsLetInAndNobodyElse() {
    LivyBatch batch = LivyBatch.builder().mainClass(Plain.class).args("hello").build();
    try (Gateway gateway = addingDoAs("livy")) {
      ClusterConfig config = gateway.config().set("howdah.stage", "/stages/of the team").build();
      try (Livy livy = Livy.connect(config)) {
        assertThatThrownBy(livy.submit(batch)::await)
            .isInstanceOf(RunFailedException.class)
            .hasMessageContaining("set howdah.livy.user=livy");
      }
      try (Livy livy = Livy.connect(config.toBuilder().set("howdah.livy.user", "livy").build())) {
        LivyRun run = livy.submit(batch);
        run.await(PATIENCE);
        assertThat(run.logs()).contains("hello");
      }
    }
    String files = "/stages/of%20the%20team/tester/livy/files";
    assertThat(Gateway.http("GET", webHdfs(files, "livy", "LISTSTATUS")).statusCode())
        .isEqualTo(200);
    assertThat(Gateway.http("PUT", webHdfs(files + "/mine", "livy", "MKDIRS")).statusCode())
        .isEqualTo(403);
    assertThat(Gateway.http("GET", webHdfs(files, "mallory", "LISTSTATUS")).statusCode())
        .isEqualTo(403);
  }

  @Test
  void aStageThatSomeoneElseOwnsIsRefused() {
    Gateway.http("PUT", webHdfs("/user/carol", "carol", "MKDIRS&permission=777"));
    Gateway.http("PUT", webHdfs("/user/carol/.howdah", "mallory", "MKDIRS&permission=777"));
    try (Livy livy = Livy.connect(cluster().toBuilder().user("carol").build())) {
      assertThat(livy.check().failed().get("stage").cause()).contains("belongs to mallory");
    }
  }

  @Test
  void aUserWithNoHomeStagesInTmp() {
    Gateway.http("PUT", webHdfs("/user/dave", mini.superuser(), "MKDIRS&permission=755"));
    try (Livy livy = Livy.connect(cluster().toBuilder().user("dave").build())) {
      assertThat(livy.check().passed().get("stage")).contains("/tmp/.howdah-dave/livy");
    }
  }

  @Test
  void aDriverThatCallsHowdahLoadsTheConfigWithoutItsSecrets() {
    ClusterConfig config =
        cluster().toBuilder()
            .user("erin")
            .set("kafka.client.id", "Zürich = \\ #1")
            .set("howdah.azkaban.password", "hunter2")
            .set("spark.task.cpus", "1")
            .build();
    LivyBatch batch = LivyBatch.builder().mainClass(ShowConfig.class).build();
    try (Livy livy = Livy.connect(config)) {
      LivyRun run = livy.submit(batch);
      run.await(PATIENCE);

      assertThat(run.logs().filter(line -> line.startsWith("config ")))
          .contains(
              "config howdah.user=erin",
              "config kafka.client.id=Zürich = \\ #1",
              "config howdah.hdfs=" + config.get("howdah.hdfs").orElseThrow())
          .noneMatch(line -> line.contains("hunter2") || line.contains("spark."));

      List<String> staged = stagedBy("erin");
      livy.submit(batch).cancel();
      assertThat(stagedBy("erin")).hasSizeGreaterThan(1).isEqualTo(staged);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/apps/missing.jar, com.example.Etl, missing.jar does not exist",
    "/apps/empty.jar, com.example.Gone, the class com.example.Gone is not on the batch's classpath"
  })
  void namesWhatIsMissing(String file, String className, String cause) {
    upload("/apps/empty.jar", new byte[0]);
    try (Livy livy = Livy.connect(cluster())) {
      LivyRun run = livy.submit(LivyBatch.builder().file(file).className(className).build());

      assertThat(catchThrowableOfType(RunFailedException.class, run::await).diagnosis().cause())
          .contains(cause);
    }
  }

  /** Each file's hash and time. */
  private List<String> stagedBy(String user) {
    return JSON
        .parseObject(
            Gateway.http(
                    "GET", webHdfs("/user/" + user + "/.howdah/livy/files", user, "LISTSTATUS"))
                .body())
        .getJSONObject("FileStatuses")
        .getJSONArray("FileStatus")
        .stream()
        .map(Object::toString)
        .toList();
  }

  private Gateway addingDoAs(String user) {
    return new Gateway(cluster())
        .on(
            call -> {
              call.path += "&doAs=" + user;
              call.pass();
            });
  }
}
