package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.example.flows.Greeter;
import com.example.flows.Plain;
import io.howdah.InvalidInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What {@link LocalFlows} adds to {@linkplain FlowRules Azkaban's rules}. */
class LocalFlowsTest {
  @Test
  void stubsStandInForAJobOrATypeAndSeeResolvedProperties() {
    AzkabanProject project =
        project(
            FlowJob.of("count", "spark"),
            FlowJob.hive("report", "select ${rows}, '${azkaban.flow.start.timestamp}'")
                .after("count"),
            FlowJob.of("publish", "spark").retries(2, Duration.ofDays(1)).after("report"));
    try (LocalFlows local =
        LocalFlows.builder(NO_CLUSTER)
            .stubType("spark", JobStub.succeeds(Map.of("rows", "7")))
            .stubType("hive", properties -> Map.of("saw", properties.get("hive.query.00")))
            .stub("publish", JobStub.fails("the disk is full"))
            .skipBackoff()
            .startTime(ZonedDateTime.parse("2027-01-02T03:04:05+08:00[Asia/Shanghai]"))
            .open()) {
      LocalRun run = local.submit(project, "f");

      assertThatThrownBy(() -> run.await(PATIENCE))
          .hasMessageContaining("job \"publish\" failed")
          .hasMessageContaining("the disk is full");
      assertThat(run.order()).containsExactly("count", "report", "publish", "publish", "publish");
      assertThat(run.outputs("report"))
          .containsEntry("saw", "select 7, '2027-01-02T03:04:05.000+08:00';");
    }
  }

  @Test
  void nothingStartsIfAStubIsMisspeltOrATypeCannotRun() {
    try (LocalFlows local =
        LocalFlows.builder(NO_CLUSTER)
            .stub("publsh", JobStub.succeeds())
            .stubType("sprk", JobStub.succeeds())
            .open()) {
      assertThatThrownBy(() -> local.submit(project(FlowJob.of("publish", "spark")), "f"))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("Did you mean \"publish\"?")
          .hasMessageContaining("Did you mean \"spark\"?")
          .hasMessageContaining("stubType(\"spark\", ...)");
    }
  }

  @Test
  void aJobThatLoadsItsConfigGetsTheClusterOfTheRun() {
    try (LocalFlows local =
        LocalFlows.open(NO_CLUSTER.toBuilder().livy("http://127.0.0.1:1").build())) {
      LocalRun run = local.submit(project(FlowJob.java("load", Plain.Loading.class)), "f");
      run.await(PATIENCE);

      assertThat(run.logs("load")).contains("livy is http://127.0.0.1:1");
    }
  }

  @Test
  void aJavaJobWithOnlyAMainMethodIsPointedToJavaProcess() {
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      LocalRun run = local.submit(project(FlowJob.java("main", Plain.class)), "f");

      assertThatThrownBy(() -> run.await(PATIENCE))
          .hasMessageContainingAll("has no public method run()", "FlowJob.javaProcess");
    }
  }

  @Test
  void shellSyntaxThatAzkabanWouldNotReadIsLogged() {
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    Logger logger = (Logger) LoggerFactory.getLogger(AzkabanProject.class);
    logger.addAppender(log);
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      local.submit(project(FlowJob.command("count", "echo a | wc -l")), "f").await(PATIENCE);
    } finally {
      logger.detachAppender(log);
    }

    assertThat(log.list).singleElement().asString().contains("WARN", "count", "shell");
  }

  @Test
  void aDryRunResolvesCommandsAndStartsNothing(@TempDir Path dir) {
    AzkabanProject project =
        project(
            FlowJob.command("b", "echo ${rows} '${day} x'").after("a"),
            FlowJob.command("a", List.of("touch", dir.resolve("ran").toString()))
                .then("echo ${day}"),
            FlowJob.hiveScript("c", "q.hql").property("hivevar.day", "${day}").after("b"));
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      List<PlannedJob> jobs =
          local.dryRun(project, "f", FlowOptions.builder().parameter("day", "monday").build());

      assertThat(jobs.stream().flatMap(job -> job.commands().stream()))
          .containsExactly(
              List.of("touch", dir.resolve("ran").toString()),
              List.of("echo", "monday"),
              List.of("echo", "${rows}", "monday x"),
              List.of("hive", "--hivevar", "day=monday", "-f", "q.hql"));
      assertThat(dir).isEmptyDirectory();
      assertThatThrownBy(() -> local.dryRun(project, "f"))
          .hasMessageContaining("job \"a\" would fail")
          .hasMessageContaining("day");
    }
  }

  @Test
  void cancelEndsTheWholeProcessTreeAndAWaitForARetry() {
    AzkabanProject project =
        project(
            shell("tree", "sh -c 'trap \"\" TERM; echo pid $$; exec sleep 600' & wait"),
            FlowJob.command("retrying", "false").retries(1, Duration.ofDays(1)));
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      LocalRun run = local.submit(project, "f");
      String line =
          await()
              .until(
                  () -> run.logs("tree").filter(each -> each.startsWith("pid ")).findAny(),
                  Optional::isPresent)
              .orElseThrow();
      ProcessHandle grandchild = ProcessHandle.of(Long.parseLong(line.substring(4))).orElseThrow();
      await().until(() -> run.job("retrying").attempts() == 2);

      run.cancel();

      assertThatThrownBy(() -> run.await(PATIENCE)).hasMessageContaining("was cancelled");
      assertThat(run.states().values()).containsOnly(JobState.KILLED);
      // A process that has ended has no command, even if nobody has reaped it yet.
      await().until(() -> grandchild.info().command().isEmpty());
    }
  }

  @Test
  void aClassWrittenAgainstPropsRunsUnchangedAndPassesAValueOn() {
    FlowJob greet =
        FlowJob.java("greet", Greeter.class)
            .property("greeting", "你好")
            .property("who", "\"world\"");
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      LocalRun run =
          local.submit(
              project(
                  greet,
                  FlowJob.java("again", Greeter.class).property("explode", true).after("greet")),
              "f");

      assertThatThrownBy(() -> run.await(PATIENCE))
          .hasMessageContaining("IllegalStateException: the greeter exploded")
          .hasMessageContaining("Greeter.java");
      assertThat(run.outputs("greet")).isEqualTo(Map.of("message", "你好, \"world\""));
    }
  }

  @Test
  void azkabansOtherConstructorsWorkAndCancelReachesTheJob() {
    AzkabanProject project =
        project(
            FlowJob.java("a", Plain.WithProperties.class),
            FlowJob.java("b", Plain.WithMap.class).property("method.run", "start"),
            FlowJob.java("c", Plain.WithName.class.getName()),
            FlowJob.java("d", Plain.Waiting.class).after("a", "b", "c"));
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      LocalRun run =
          local.submit(project, "f", FlowOptions.builder().parameter("who", "me").build());
      await()
          .atMost(PATIENCE)
          .until(() -> run.status().state().isFinal() || run.logs("d").anyMatch("waiting"::equals));

      run.cancel();
      run.completion().join();

      assertThat(run.logs())
          .contains("[a] a got me", "[b] b got me", "[c] c got nothing", "[d] cancel was called");
    }
  }

  @Test
  void aKeyGivesOneRunASecretStaysOutOfTheLogAndClosingLeavesNoFile() {
    AzkabanProject project =
        project(FlowJob.command("a", "true -p${db.password}").property("db.password", "hunter2"));
    FlowOptions once = FlowOptions.builder().idempotencyKey("monday").build();
    LocalRun run;
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      run = local.submit(project, "f", once);
      run.await(PATIENCE);

      assertThat(local.submit(project, "f", once)).isSameAs(run);
      assertThat(run.logs("a")).containsExactly("Command: true -p******");
      assertThat(run.directory()).isDirectory();
    }
    assertThat(run.directory()).doesNotExist();
    assertThatThrownBy(run::logs).hasMessageContaining("before it is closed");
  }

  @Test
  void aLongChainRunsAndALongChainIsCancelled() {
    List<FlowJob> chain = new ArrayList<>(List.of(FlowJob.noop("j0")));
    IntStream.range(1, 10_000).forEach(i -> chain.add(FlowJob.noop("j" + i).after("j" + (i - 1))));
    try (LocalFlows local =
        LocalFlows.builder(NO_CLUSTER).stub("j5000", JobStub.fails("halfway")).open()) {
      LocalRun run = local.submit(project(chain.toArray(FlowJob[]::new)), "f");

      assertThatThrownBy(() -> run.await(PATIENCE)).hasMessageContaining("halfway");
      assertThat(run.order()).hasSize(5001);
      assertThat(run.job("j9999").state()).isEqualTo(JobState.CANCELLED);
    }
  }

  @Test
  void optionsCanBeBuiltFromOthers() {
    FlowOptions first =
        FlowOptions.builder()
            .parameter("day", 1)
            .disable("a")
            .concurrent()
            .failureAction(FailureAction.FINISH_POSSIBLE)
            .idempotencyKey("k")
            .build();

    assertThat(first.toBuilder().build()).usingRecursiveComparison().isEqualTo(first);
    assertThat(first.toBuilder().parameter("day", 2).build().parameters())
        .containsEntry("day", "2");
  }
}
