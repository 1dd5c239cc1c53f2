package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.InvalidInputException;
import io.howdah.OutcomeUnknownException;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.azkaban.Front.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every call of the client, when all goes well and when the server says no. */
class AzkabanTest {
  private final Front front = new Front();
  private final Azkaban azkaban = Azkaban.connect(front.config());
  @TempDir Path dir;

  @AfterEach
  void close() {
    azkaban.close();
    front.close();
  }

  private String upload(FlowJob... jobs) {
    AzkabanProject project = Front.uniquelyNamed(project(jobs));
    azkaban.upload(project);
    return project.name();
  }

  private FlowJob gate(String name) {
    return shell(name, "until [ -e " + dir.resolve(name) + " ]; do sleep 0.02; done");
  }

  @ParameterizedTest
  @EnumSource
  void aProjectIsCreatedUploadedListedDownloadedAndDeleted(FlowFormat format) {
    Flow inner = flow("inner", FlowJob.noop("x"), FlowJob.noop("y"));
    AzkabanProject project =
        Front.uniquelyNamed(
            AzkabanProject.builder("p")
                .format(format)
                .flow(flow("f", FlowJob.noop("a"), FlowJob.flow("sub", inner).after("a")))
                .build());
    String name = project.name();

    assertThat(azkaban.createProject(name, "nightly")).isTrue();
    assertThat(azkaban.createProject(name, "nightly")).isFalse();
    assertThat(azkaban.upload(project)).isEqualTo(1);
    assertThat(azkaban.upload(project)).isEqualTo(2);
    assertThat(azkaban.flows(name))
        .isEqualTo(format == FlowFormat.V1 ? List.of("f", "inner") : List.of("f"));
    azkaban.download(name, dir.resolve("theirs.zip"));
    project.write(dir.resolve("ours.zip"));
    assertThat(dir.resolve("theirs.zip")).hasSameBinaryContentAs(dir.resolve("ours.zip"));

    assertThat(azkaban.deleteProject(name)).isTrue();
    assertThat(azkaban.deleteProject(name)).isFalse();
    assertThatThrownBy(() -> azkaban.flows(name)).hasMessageContaining("there is no such project");
    assertThatThrownBy(() -> azkaban.download(name, dir.resolve("theirs.zip")))
        .hasMessageContaining("there is no such project");
    assertThat(dir.resolve("theirs.zip")).hasSameBinaryContentAs(dir.resolve("ours.zip"));
  }

  @Test
  void anUploadThatWouldDropAScheduleIsRefusedUnlessAskedFor() {
    String name = upload(FlowJob.noop("a"));
    Schedule schedule =
        azkaban.schedule(
            name, "f", "0 30 2 1 1 ? 2049", FlowOptions.builder().parameter("day", "星期一").build());
    assertThat(schedule.next()).isEqualTo("2049-01-01T02:30");
    assertThat(schedule.parameters()).containsEntry("day", "星期一");
    AzkabanProject renamed = AzkabanProject.of(name, flow("g", FlowJob.noop("a")));

    assertThatThrownBy(() -> azkaban.upload(renamed))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("lacks the flow \"f\"")
        .hasMessageContaining("0 30 2 1 1 ? 2049");
    assertThat(azkaban.schedules(name)).containsExactly(schedule);

    azkaban.uploadDroppingSchedules(renamed);
    assertThat(azkaban.flows(name)).containsExactly("g");
    assertThat(azkaban.schedules(name)).isEmpty();
  }

  @Test
  void aScheduleIsReplacedAndRemovedAndABadOneIsRefused() {
    String name = upload(FlowJob.noop("a"));
    azkaban.schedule(name, "f", "0 0 1 1 1 ? 2049");
    azkaban.schedule(name, "f", "0 30 2 1 1 ? 2049");

    assertThatThrownBy(() -> azkaban.schedule(name, "f", "30 2 * * *"))
        .hasMessageContaining("starts with the seconds");
    assertThatThrownBy(() -> azkaban.schedule(name, "f", "0 61 2 ? * *"))
        .hasMessageContaining("the cron expression is not valid");
    assertThat(azkaban.schedules(name))
        .extracting(Schedule::cron)
        .containsExactly("0 30 2 1 1 ? 2049");
    assertThat(azkaban.unschedule(name, "f")).isTrue();
    assertThat(azkaban.unschedule(name, "f")).isFalse();
  }

  @Test
  void anUploadThatTheServerRefusesOrChangesIsReported() {
    assertThatThrownBy(() -> upload(FlowJob.noop("a").property("Xmx", "9G")))
        .hasMessageContaining("Xmx value has exceeded the allowed limit")
        .hasMessageNotContaining("<br");

    front.once(
        "fetchflowgraph",
        (call, server) ->
            new Answer(200, server.apply(call).body().replace("\"load\"", "\"other\"")));
    assertThatThrownBy(() -> upload(FlowJob.noop("load")))
        .hasMessageContaining("job \"load\" of flow \"f\" is missing there");
    assertThatThrownBy(
            () -> azkaban.upload(AzkabanProject.of("my etl", flow("f", FlowJob.noop("a")))))
        .hasMessageContaining("starts with a letter");
  }

  @Test
  void parametersAndLogsStayText() {
    assumeUtf8Locale();
    String value = "<a>&amp;=1 +%20 数据😀";
    String name =
        upload(
            FlowJob.flow("sub", flow("in", FlowJob.command("say", "printf 'got %s' '${text}'"))));

    AzkabanRun run =
        azkaban.submit(name, "f", FlowOptions.builder().parameter("text", value).build());
    RunStatus status = run.await(PATIENCE);

    assertThat(run.logs("sub:say")).anyMatch(line -> line.endsWith("got " + value));
    assertThat(run.logs())
        .anyMatch(line -> line.startsWith("[ROOT] "))
        .anyMatch(line -> line.startsWith("[sub:say] "));
    assertThat(status.trackingUrl().orElseThrow())
        .endsWith("/executor?execid=" + status.systemId());
    assertThat(azkaban.attach(azkaban.execution(Integer.parseInt(status.systemId())).id()).states())
        .isEqualTo(run.states());
    assertThatThrownBy(() -> azkaban.submit(name, "ff"))
        .hasMessageContaining("Did you mean \"f\"?");
  }

  @Test
  void aRunPausesResumesAndIsNotStartedTwiceUnlessAskedFor() throws IOException {
    String name = upload(gate("a"));
    AzkabanRun run = azkaban.submit(name, "f");
    await().atMost(PATIENCE).until(() -> run.job("a").state() == JobState.RUNNING);

    assertThatThrownBy(() -> azkaban.submit(name, "f"))
        .hasMessageContaining("it is already running");
    AzkabanRun second = azkaban.submit(name, "f", FlowOptions.builder().concurrent().build());
    run.pause();
    await().atMost(PATIENCE).until(() -> run.status().systemState().equals("PAUSED"));
    run.resume();
    Files.createFile(dir.resolve("a"));

    assertThat(run.await(PATIENCE).systemId()).isNotEqualTo(second.await(PATIENCE).systemId());
    assertThatThrownBy(run::pause).hasMessageContaining("Could not pause");
    assertThatThrownBy(run::resume).hasMessageContaining("Could not resume");
    assertThatThrownBy(run::retryFailed).hasMessageContaining("no failed job");
  }

  @Test
  void failedJobsAreRetriedInsideARunThatGoesOn() throws IOException {
    AzkabanRun run =
        azkaban.submit(
            upload(gate("slow"), FlowJob.command("bad", "test -e " + dir.resolve("mended"))), "f");
    await().atMost(PATIENCE).until(() -> run.job("bad").state() == JobState.FAILED);
    Files.createFile(dir.resolve("mended"));

    assertThat(run.retryFailed()).isSameAs(run);

    await().atMost(PATIENCE).until(() -> run.job("bad").state() == JobState.SUCCEEDED);
    Files.createFile(dir.resolve("slow"));
    run.await(PATIENCE);
  }

  @Test
  void failedJobsOfARunThatEndedAreRetriedInANewOne() throws IOException {
    String name =
        upload(FlowJob.noop("good"), FlowJob.command("bad", "test -e ${file}").after("good"));
    AzkabanRun first =
        azkaban.submit(
            name,
            "f",
            FlowOptions.builder()
                .parameter("file", dir.resolve("mended"))
                .idempotencyKey("k")
                .build());
    assertThatThrownBy(() -> first.await(PATIENCE)).isInstanceOf(RunFailedException.class);
    Files.createFile(dir.resolve("mended"));

    AzkabanRun second = first.retryFailed();

    second.await(PATIENCE);
    assertThat(second.states())
        .isEqualTo(Map.of("good", JobState.SKIPPED, "bad", JobState.SUCCEEDED));
  }

  @Test
  void anIdFindsItsOwnRunAndNoOther() {
    AzkabanRun run = azkaban.submit(upload(FlowJob.noop("a")), "f");
    run.await(PATIENCE);

    assertThat(azkaban.attach(run.id().replaceFirst("\\w{32}$", "0".repeat(32))).status().state())
        .isEqualTo(RunState.UNKNOWN);
    assertThatThrownBy(azkaban.attach(run.id().replaceFirst("/\\d+/", "/999999/"))::await)
        .isInstanceOf(OutcomeUnknownException.class);
    assertThatThrownBy(() -> azkaban.attach("17")).hasMessageContaining("execution(number)");
  }

  @Test
  void aWrongOrMissingPasswordIsNamedAndNeverShown() {
    assertThat(azkaban.check().ok()).isTrue();
    try (Azkaban wrong =
        Azkaban.connect(
            front.config().toBuilder().set("howdah.azkaban.password", "hunter2").build())) {
      assertThat(wrong.check().toString())
          .contains("check howdah.user and howdah.azkaban.password")
          .doesNotContain("hunter2");
    }
    assertThat(front.calls).noneMatch(call -> call.uri().contains("password"));
    assertThatThrownBy(() -> Azkaban.connect(NO_CLUSTER))
        .hasMessageContaining("howdah.azkaban is not set")
        .hasMessageContaining("howdah.azkaban.password is not set");
  }

  @Test
  void aUserWithNoPermissionIsToldSo() {
    String name = upload(FlowJob.noop("a"));
    try (Azkaban other =
        Azkaban.connect(
            front.config().toBuilder()
                .user("metrics")
                .set("howdah.azkaban.password", "metrics")
                .build())) {
      assertThatThrownBy(() -> other.deleteProject(name))
          .hasMessageContaining("lacks the permission");
    }
    assertThat(azkaban.flows(name)).containsExactly("f");
  }
}
