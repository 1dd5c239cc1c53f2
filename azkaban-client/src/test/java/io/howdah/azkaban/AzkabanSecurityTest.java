package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.PATIENCE;
import static io.howdah.azkaban.Fixtures.project;
import static io.howdah.contract.PlantedSecret.MARKER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.flows.Greeter;
import io.howdah.ClusterConfig;
import io.howdah.azkaban.Front.Answer;
import io.howdah.azkaban.internal.launcher.ClusterFile;
import io.howdah.azkaban.internal.run.PagedLog;
import io.howdah.contract.PlantedSecret;
import io.howdah.contract.TlsGateway;
import io.howdah.internal.run.LogTail;
import io.howdah.testkit.internal.Certificates;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins, secrets and limits. The refusals' words are those in the servlets' source. */
class AzkabanSecurityTest {
  private final Front front = new Front();
  private final AzkabanProject project = Front.uniquelyNamed(project(FlowJob.command("a", "true")));

  @AfterEach
  void close() {
    front.close();
  }

  /** The server behind the front knows only one password. */
  private void takeTheMarkerOnce() {
    front.once(
        "login",
        (call, server) -> {
          assertThat(call.fields().put("password", "azkaban")).isEqualTo(MARKER);
          return server.apply(
              new Front.Call(
                  call.method(),
                  call.uri(),
                  call.headers(),
                  call.body().replace(MARKER, "azkaban"),
                  call.fields()));
        });
  }

  @Test
  void passesAGatewayWithATokenOrThePasswordAndLeaksNeither(@TempDir Path folder)
      throws IOException {
    Certificates stores = Certificates.create(folder, MARKER);
    ClusterConfig own =
        stores
            .describeTo(ClusterConfig.builder())
            .set("howdah.tls.keystore", stores.server().toString())
            .build();
    AzkabanProject withCode =
        project.toBuilder()
            .flow(Fixtures.flow("code", FlowJob.java("greet", Greeter.class)))
            .build();

    try (PlantedSecret secret = new PlantedSecret();
        TlsGateway gateway =
            new TlsGateway(
                own,
                ClusterConfig.builder().build(),
                front.config().get("howdah.azkaban").orElseThrow())) {
      ClusterConfig.Builder config =
          stores
              .describeTo(front.config().toBuilder())
              .azkaban(gateway.url())
              .secret("howdah.azkaban.password", () -> MARKER);

      gateway.demand(
          "Basic " + Base64.getEncoder().encodeToString(("azkaban:" + MARKER).getBytes(UTF_8)));
      takeTheMarkerOnce();
      try (Azkaban azkaban = Azkaban.connect(config.build())) {
        azkaban.upload(withCode);
      }

      gateway.demand("Bearer " + MARKER);
      try (Azkaban azkaban = Azkaban.connect(config.build())) {
        assertThat(secret.inFailureOf(() -> azkaban.upload(project)))
            .hasMessageContaining("HTTP 401");
      }
      takeTheMarkerOnce();
      try (Azkaban azkaban = Azkaban.connect(config.set("howdah.azkaban.token", MARKER).build())) {
        AzkabanRun run =
            azkaban.submit(
                project.name(),
                "f",
                FlowOptions.builder().parameter("db.password", MARKER).build());
        secret.inText("the run", List.of(run.await(PATIENCE), run.id(), run.logs().toList()));
      }

      front.calls.forEach(call -> secret.inText("a URL", call.uri()));
      String upload =
          front.calls.stream()
              .filter(call -> call.name().equals("upload"))
              .findFirst()
              .orElseThrow()
              .body();
      assertThat(upload).contains("lib/");
      secret.inBytes("the upload", upload.substring(upload.indexOf("PK\3\4")).getBytes(ISO_8859_1));
      assertThat(secret.debugLines()).isPositive();
    }
  }

  @Test
  void aLocalJobsSecretsAreInNoArgumentLogOrOpenFile() {
    ClusterConfig config = Fixtures.NO_CLUSTER.toBuilder().set("fs.s3a.secret.key", MARKER).build();
    FlowJob job =
        FlowJob.java("greet", Greeter.class)
            .property("greeting", "hi")
            .property("who", "you")
            .property("db.password", MARKER);

    try (PlantedSecret secret = new PlantedSecret();
        LocalFlows local = LocalFlows.open(config)) {
      LocalRun run = local.submit(project(job), "f");
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(10))
          .until(
              () -> {
                secret.inProcessArguments();
                return run.status().state().isFinal();
              });
      run.await(PATIENCE);

      secret.inText("the log", run.logs().toList());
      Path tmp = Path.of(System.getProperty("java.io.tmpdir"));
      assertThat(
              secret.inFilesThatOthersCanRead(
                  tmp.resolve(tmp.relativize(run.directory()).getName(0))))
          .isZero();
    }
  }

  @Test
  void aLocalJobsConfigLacksTheLoginToAzkaban(@TempDir Path folder) throws IOException {
    ClusterConfig config =
        ClusterConfig.builder()
            .set("howdah.azkaban.password", MARKER)
            .set("howdah.azkaban.token", MARKER)
            .set("dfs.replication", "2")
            .build();

    ClusterFile.write(config, false, folder.resolve("job"));

    assertThat(folder.resolve("job"))
        .content()
        .contains("dfs.replication=2")
        .doesNotContain(MARKER);
  }

  @Test
  void closingLogsOutSinceTheServerCapsSessions() {
    try (Azkaban azkaban = Azkaban.connect(front.config())) {
      azkaban.upload(project);
    }
    Azkaban.connect(front.config()).close();

    assertThat(front.count("logout")).isOne();
    assertThat(front.calls.get(front.calls.size() - 1).headers().get("Cookie"))
        .isEqualTo(front.calls.get(1).headers().get("Cookie"));
  }

  @Test
  void refusalsThatMisleadAreToldForWhatTheyAre() {
    try (Azkaban azkaban = Azkaban.connect(front.config())) {
      refuse(
          "login",
          "Potential DDoS found, the number of sessions for this user and IP reached allowed limit (5).");
      assertThatThrownBy(() -> azkaban.upload(project))
          .hasMessageContaining("max_number_per_ip_per_user");
      azkaban.upload(project);

      Map.of(
              "Project '" + project.name() + "' doesn't exist.",
              "grant EXECUTE",
              "Error submitting flow f. Flow f has more than 30 concurrent runs. Skipping",
              "concurrent.runs.oneflow")
          .forEach(
              (said, fix) -> {
                refuse("executeFlow", said);
                assertThatThrownBy(() -> azkaban.submit(project.name(), "f"))
                    .hasMessageContaining(fix);
              });

      refuse("scheduleCronFlow", "ExecutionOptions is invalid, error reasons: [x]");
      assertThatThrownBy(() -> azkaban.schedule(project.name(), "f", "0 30 2 ? * *"))
          .hasMessageContaining("has scheduled flow");
    }
  }

  private void refuse(String call, String error) {
    front.once(call, (request, server) -> new Answer(200, "{\"error\":\"" + error + "\"}"));
  }

  @Test
  void anEndlessLogLineComesInPieces() {
    long size = LogTail.LONGEST_LINE + 2L * PagedLog.PAGE;
    String page = "a".repeat(PagedLog.PAGE);
    PagedLog log =
        new PagedLog(
            at ->
                at < size
                    ? new PagedLog.Page(page, at + PagedLog.PAGE)
                    : new PagedLog.Page("", at));
    List<Integer> pieces = new ArrayList<>();

    log.lines(true).forEachRemaining(line -> pieces.add(line.length()));

    assertThat(pieces).containsExactly(LogTail.LONGEST_LINE, 2 * PagedLog.PAGE);
  }
}
