package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.howdah.OutcomeUnknownException;
import io.howdah.RunState;
import io.howdah.azkaban.Front.Answer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The client when sessions expire, replies are lost and two callers race. */
class AzkabanFaultsTest {
  private static final FlowOptions KEYED = FlowOptions.builder().idempotencyKey("monday").build();

  private final Front front = new Front();
  private final Azkaban azkaban = Azkaban.connect(front.config());
  private final AzkabanProject project =
      Front.uniquelyNamed(project(FlowJob.command("a", "echo hello")));
  private final String name = project.name();

  @AfterEach
  void close() {
    azkaban.close();
    front.close();
  }

  @Test
  void logsInAgainWhateverShapeTheExpiryHas(@TempDir Path dir) {
    List<String> calls =
        List.of("fetchprojectflows", "create", "upload", "executeFlow", "download", "delete");
    calls.forEach(front::expireBefore);

    azkaban.upload(project);
    azkaban.submit(name, "f").await(PATIENCE);
    azkaban.download(name, dir.resolve("p.zip"));

    assertThat(AzkabanProject.read(dir.resolve("p.zip")).flows()).isEqualTo(project.flows());
    assertThat(azkaban.deleteProject(name)).isTrue();
    assertThat(front.count("login")).isEqualTo(1 + calls.size());
    assertThat(front.calls).noneMatch(call -> call.uri().contains("session"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dropped", "half", "gateway"})
  void aLostReplyIsSettledWithoutASecondStart(String how) {
    azkaban.upload(project);
    String earlier = azkaban.submit(name, "f").await(PATIENCE).systemId();
    front.once(
        "executeFlow",
        (call, server) -> {
          String body =
              await()
                  .pollDelay(Duration.ZERO)
                  .until(() -> server.apply(call).body(), reply -> !reply.contains("error"));
          return switch (how) {
            case "half" -> new Answer(200, body.substring(0, body.length() / 2));
            case "gateway" -> new Answer(504, "<html>Gateway Time-out</html>");
            default -> null;
          };
        });

    assertThat(azkaban.submit(name, "f").await(PATIENCE).systemId()).isNotEqualTo(earlier);
    assertThat(front.count("executeFlow")).isEqualTo(2);
  }

  @Test
  void aStartThatCannotBeSettledGivesAnIdThatFindsItLater() {
    azkaban.upload(project);
    AtomicReference<Runnable> late = new AtomicReference<>();
    front.once(
        "executeFlow",
        (call, server) -> {
          late.set(() -> assertThat(server.apply(call).status()).isEqualTo(200));
          return null;
        });
    try (Azkaban hasty =
        Azkaban.connect(front.config().toBuilder().set("howdah.timeout", "2s").build())) {
      String id =
          catchThrowableOfType(OutcomeUnknownException.class, () -> hasty.submit(name, "f"))
              .runId();
      assertThat(azkaban.attach(id).status().state()).isEqualTo(RunState.UNKNOWN);

      late.get().run();

      assertThat(azkaban.attach(id).await(PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
      assertThat(front.count("executeFlow")).isEqualTo(1);
    }
  }

  @Test
  void anInterruptEndsASubmitWithAnIdToAttachTo() {
    azkaban.upload(project);
    Thread caller = Thread.currentThread();
    front.once(
        "executeFlow",
        (call, server) -> {
          assertThat(server.apply(call).status()).isEqualTo(200);
          caller.interrupt();
          return null;
        });

    String id =
        catchThrowableOfType(OutcomeUnknownException.class, () -> azkaban.submit(name, "f"))
            .runId();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(azkaban.attach(id).await(PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
  }

  @Test
  void aKeyReturnsTheFirstRunToAnyClient() {
    azkaban.upload(project);
    AzkabanRun first = azkaban.submit(name, "f", KEYED);
    first.await(PATIENCE);
    // What the server says for a moment after an execution has ended.
    front.once("executeFlow", (call, server) -> Replies.of("executeFlow, running"));
    int second = Integer.parseInt(azkaban.submit(name, "f").await(PATIENCE).systemId());

    try (Azkaban other = Azkaban.connect(front.config())) {
      assertThat(other.submit(name, "f", KEYED).id()).isEqualTo(first.id());
    }
    assertThatThrownBy(() -> azkaban.execution(second + 1))
        .hasMessageContaining("does not know it");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ofTwoClientsThatRaceWithOneKeyTheFirstWins(boolean concurrent) {
    azkaban.upload(AzkabanProject.of(name, flow("f", FlowJob.command("a", "sleep 600"))));
    FlowOptions options =
        concurrent ? FlowOptions.builder().idempotencyKey("monday").concurrent().build() : KEYED;
    try (Azkaban other = Azkaban.connect(front.config())) {
      AtomicReference<AzkabanRun> winner = new AtomicReference<>();
      front.once(
          "executeFlow",
          (call, server) -> {
            winner.set(other.submit(name, "f", options));
            return server.apply(call);
          });

      AzkabanRun run = azkaban.submit(name, "f", options);

      assertThat(run.id()).isEqualTo(winner.get().id());
      int next = Integer.parseInt(run.status().systemId()) + 1;
      if (concurrent) {
        assertThat(azkaban.execution(next).completion())
            .succeedsWithin(PATIENCE)
            .matches(status -> status.state() != RunState.SUCCEEDED);
      } else {
        assertThatThrownBy(() -> azkaban.execution(next)).hasMessageContaining("does not know it");
      }
      run.cancel();
      assertThat(run.completion()).succeedsWithin(PATIENCE);
    }
  }

  @Test
  void waitsAndLogsOutlastFailingCalls() {
    azkaban.upload(project);
    AzkabanRun run = azkaban.submit(name, "f");
    front.once("fetchexecflow", (call, server) -> null);
    front.once("fetchexecflow", (call, server) -> new Answer(503, ""));
    // What the server says when its database fails.
    front.once("fetchexecflow", (call, server) -> Replies.of("fetchexecflow, unknown"));
    run.await(PATIENCE);
    front.once("fetchExecJobLogs", (call, server) -> Replies.of("fetchExecJobLogs, just ended"));
    front.once("fetchExecJobLogs", (call, server) -> Replies.of("fetchexecflow, unknown"));

    assertThat(run.logs("a"))
        .filteredOn(line -> line.endsWith("hello") && !line.contains("echo"))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "exit code, exited with code 3",
    "no program, could not start no-such-program",
    "no plug-in, has a type that the server does not know"
  })
  void aRealServersLogIsDiagnosedWithoutItsSettings(String log, String cause) {
    azkaban.upload(AzkabanProject.of(name, flow("f", FlowJob.command("a", "false"))));
    front.once("fetchExecJobLogs", (call, server) -> Replies.of("fetchExecJobLogs, " + log));

    assertThatThrownBy(() -> azkaban.submit(name, "f").await(PATIENCE))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("JOB_PROP_FILE")
        .hasMessageNotContaining("howdah.token");
  }

  @Test
  void aServerThatIsNotAzkabanIsNamed() {
    front.once("login", (call, server) -> new Answer(404, "<html>Not found</html>"));

    assertThatThrownBy(() -> azkaban.flows(name))
        .hasMessageContaining("HTTP 404")
        .hasMessageContaining("Check howdah.azkaban");
  }
}
