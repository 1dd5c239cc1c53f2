package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static io.howdah.azkaban.JobState.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import io.howdah.Diagnosis;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Azkaban's rules for running a flow. {@link LocalFlows} and a real server must both pass. */
abstract class FlowRules {
  @TempDir Path dir;

  abstract FlowRun submit(AzkabanProject project, String flow, FlowOptions options);

  private FlowRun finished(AzkabanProject project, FlowOptions.Builder options) {
    FlowRun run = submit(project, "f", options.build());
    assertThat(run.completion()).succeedsWithin(PATIENCE);
    return run;
  }

  private FlowRun finished(FlowJob... jobs) {
    return finished(project(jobs), FlowOptions.builder());
  }

  private static void assertPrinted(FlowRun run, String job, String text) {
    assertThat(run.logs(job)).anyMatch(line -> line.equals(text) || line.endsWith(" - " + text));
  }

  /** Ends once the file is there. */
  private FlowJob waitsFor(String name, String file) {
    return shell(
        name,
        "touch "
            + dir.resolve(name)
            + "; until [ -e "
            + dir.resolve(file)
            + " ]; do sleep 0.02; done");
  }

  @Test
  void independentJobsRunAtTheSameTime() {
    assertThat(finished(waitsFor("left", "right"), waitsFor("right", "left")).status().state())
        .isEqualTo(RunState.SUCCEEDED);
  }

  @ParameterizedTest
  @EnumSource
  void argumentsReachTheProcessExactly(FlowFormat format) {
    assumeUtf8Locale();
    FlowJob job =
        FlowJob.command(
            "a",
            List.of("printf", "<%s>", "it's \"so\"", " 数据 😀", "${x}", "$(date)", "a\\b", "*"));

    FlowRun run = finished(project(job).toBuilder().format(format).build(), FlowOptions.builder());

    assertPrinted(run, "a", "<it's \"so\">< 数据 😀><${x}><$(date)><a\\b><*>");
  }

  @ParameterizedTest
  @EnumSource
  void aLaterLayerOfPropertiesWins(FlowFormat format) {
    Flow.Builder flow = Flow.builder("f");
    Stream.of("b", "c", "d", "e", "g").forEach(key -> flow.property(key, "flow"));
    Flow inner =
        flow(
            "in",
            FlowJob.command("show", "echo ${a} ${b} ${c} ${d} ${e} ${g} $(6*7)")
                .property("g", "job"),
            outputs("last", "{\"h\": 1}").after("show"));
    flow.job(outputs("grandparent", "{\"a\": \"grandparent\"}"))
        .job(outputs("parent", "{\"d\": \"parent\", \"e\": \"parent\"}").after("grandparent"))
        .job(
            FlowJob.flow("sub", inner)
                .property("e", "embedding")
                .property("g", "embedding")
                .after("parent"))
        .job(FlowJob.command("f", "echo ${h} ${azkaban.flow.flowid}").after("sub"));
    AzkabanProject project =
        AzkabanProject.builder("p")
            .format(format)
            .property("a", "project")
            .property("b", "project")
            .flow(flow.build())
            .build();

    FlowRun run =
        finished(
            project, FlowOptions.builder().parameter("c", "parameter").parameter("d", "parameter"));

    assertPrinted(run, "sub:show", "project flow parameter parent embedding job 42");
    assertPrinted(run, "f", "1 f");
  }

  @Test
  void aJobInAFolderRunsThereWithThatFoldersProperties() throws IOException {
    Path folder =
        folder(
            dir,
            "a.properties",
            "x=a\ny=a\nz=a",
            "b.properties",
            "y=b\nz=b",
            "sub/c.properties",
            "z=c",
            "sub/f.job",
            "type=command\ncommand=sh show.sh ${x}${y}${z}\nenv.MODE=fast",
            "sub/show.sh",
            "echo $1 $MODE $JOB_NAME $(grep ^z= $JOB_PROP_FILE)");

    assertPrinted(
        finished(AzkabanProject.read(folder).toBuilder().name("p").build(), FlowOptions.builder()),
        "f",
        "abc fast f z=c");
  }

  @Test
  void retriesGiveThatManyMoreAttemptsAndCommandsStopAtTheFirstFailure() {
    FlowRun run =
        finished(
            FlowJob.command("flaky", "echo try ${azkaban.job.attempt}")
                .then("test ${azkaban.job.attempt} = 1")
                .retries(5, Duration.ofMillis(10)),
            shell("broken", "echo no such table; exit 3")
                .then("echo unreachable")
                .retries(2, Duration.ZERO)
                .after("flaky"));

    assertThat(run.jobs())
        .extracting(job -> job.name() + " " + job.state() + " " + job.attempts())
        .containsExactly("flaky SUCCEEDED 2", "broken FAILED 3");
    assertPrinted(run, "flaky", "try 0");
    assertPrinted(run, "flaky", "try 1");
    assertThat(run.logs("broken")).noneMatch(line -> line.endsWith("Command: echo unreachable"));
    assertThat(catchThrowableOfType(RunFailedException.class, run::await).diagnosis())
        .extracting(Diagnosis::cause, Diagnosis::evidence)
        .containsExactly("job \"broken\" exited with code 3.", "no such table");
  }

  @ParameterizedTest
  @CsvSource({
    "FINISH_CURRENT, SUCCEEDED, CANCELLED",
    "FINISH_POSSIBLE, SUCCEEDED, SUCCEEDED",
    "CANCEL_IMMEDIATELY, KILLED, CANCELLED"
  })
  void theFailureActionDecidesWhatElseRuns(FailureAction action, JobState slow, JobState next)
      throws IOException {
    AzkabanProject project =
        project(
            waitsFor("slow", "go"),
            FlowJob.noop("next").after("slow"),
            waitsFor("bad", "slow").then("false"),
            FlowJob.noop("child").after("bad"));
    FlowRun run = submit(project, "f", FlowOptions.builder().failureAction(action).build());

    await().atMost(PATIENCE).until(() -> run.job("child").state() == CANCELLED);
    if (slow == SUCCEEDED) {
      assertThat(run.status().systemState()).isEqualTo("FAILED_FINISHING");
      Files.createFile(dir.resolve("go"));
    }

    assertThatThrownBy(() -> run.await(PATIENCE))
        .hasMessageContaining("failed: job \"bad\" exited with code 1");
    assertThat(run.states())
        .isEqualTo(Map.of("slow", slow, "next", next, "bad", FAILED, "child", CANCELLED));
  }

  @Test
  void conditionsFollowJavaScriptsRules() {
    Map<String, JobState> expected = new TreeMap<>();
    Stream.of(
            "${a:n} > 9",
            "${a:n} < '9'",
            "${a:n} == 10",
            "${a:text} == 'x y'",
            "${a:none} == 'null'",
            "${a:text} != 1",
            "!(${a:n} < 5) && (${a:n} == 3 || ${a:n} == \"10\")",
            "all_done && ${a:empty} == 0")
        .forEach(condition -> expected.put(condition, SUCCEEDED));
    Stream.of(
            "${a:n} > '9'",
            "${a:text} > 1",
            "${a:n}",
            "${a:quote} != 'x'",
            "one_failed",
            "all_failed",
            "${a:n} == '10.0'")
        .forEach(condition -> expected.put(condition, CANCELLED));
    List<String> conditions = List.copyOf(expected.keySet());
    List<FlowJob> jobs =
        new ArrayList<>(
            List.of(
                outputs(
                    "a",
                    "{\"n\": 10, \"text\": \"x y\", \"empty\": \"\", \"quote\": \"'\"'\"'\"}")));
    conditions.forEach(
        condition ->
            jobs.add(FlowJob.noop("c" + conditions.indexOf(condition)).after("a").when(condition)));

    FlowRun run = finished(jobs.toArray(FlowJob[]::new));

    assertThat(
            Maps.toMap(
                conditions, condition -> run.job("c" + conditions.indexOf(condition)).state()))
        .isEqualTo(expected);
    assertThatThrownBy(run::await).hasMessageContaining("a condition kept a last job from running");
  }

  @Test
  void aFailureThatIsMetByAConditionOrForgivenDoesNotFailTheFlow() {
    FlowRun run =
        finished(
            FlowJob.command("bad", "false"),
            FlowJob.command("forgiven", "false").property("job.succeed.on.failure", true),
            FlowJob.noop("rescue").after("bad", "forgiven").when("one_failed"),
            FlowJob.noop("never").after("forgiven").when("all_failed"),
            FlowJob.noop("join").after("rescue", "never").when("one_success"));

    assertThat(run.states())
        .isEqualTo(
            Map.of(
                "bad",
                FAILED,
                "forgiven",
                FAILED_SUCCEEDED,
                "rescue",
                SUCCEEDED,
                "never",
                CANCELLED,
                "join",
                SUCCEEDED));
    assertThat(run.status().state()).isEqualTo(RunState.SUCCEEDED);
  }

  @Test
  void aFailureInAnEmbeddedFlowFailsTheFlowsAroundIt() {
    FlowRun run =
        finished(
            FlowJob.flow(
                "sub",
                flow("in", FlowJob.command("bad", "false"), FlowJob.noop("next").after("bad"))),
            FlowJob.flow("later", flow("in", FlowJob.noop("x"))).after("sub"));

    assertThat(run.states())
        .isEqualTo(
            Map.of(
                "sub",
                FAILED,
                "sub:bad",
                FAILED,
                "sub:next",
                CANCELLED,
                "later",
                CANCELLED,
                "later:x",
                READY));
    assertThatThrownBy(run::await).hasMessageContaining("job \"sub:bad\" exited");
  }

  @Test
  void disabledJobsAreSkippedAndAMisspeltOneIsRefused() {
    AzkabanProject project =
        project(
            FlowJob.command("first", "false"),
            FlowJob.flow(
                    "sub",
                    flow("in", FlowJob.command("bad", "false"), FlowJob.noop("good").after("bad")))
                .after("first"));

    assertThat(finished(project, FlowOptions.builder().disable("first", "sub:bad")).states())
        .isEqualTo(
            Map.of("first", SKIPPED, "sub", SUCCEEDED, "sub:bad", SKIPPED, "sub:good", SUCCEEDED));
    assertThatThrownBy(() -> finished(project, FlowOptions.builder().disable("frist")))
        .hasMessageContaining("Did you mean \"first\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo ${day} | uses ${day}, which nothing defines",
        "echo ${command} | defined by itself",
        "echo $(date +%F) | reads as JEXL",
        "no-such-program | could not start no-such-program",
        "./run.sh | could not start ./run.sh",
        " | lacks the property command"
      })
  void aFailureIsDiagnosed(String command, String cause) {
    FlowJob job = command == null ? FlowJob.of("a", "command") : FlowJob.command("a", command);

    FlowRun run =
        finished(
            project(job).toBuilder().resource("run.sh", "#!/bin/sh\n").build(),
            FlowOptions.builder());

    assertThat(catchThrowableOfType(RunFailedException.class, run::await).diagnosis().cause())
        .contains(cause);
  }

  @Test
  void aMainClassGetsItsArgumentsAndOptions() {
    FlowRun run =
        finished(
            FlowJob.javaProcess("main", com.example.flows.Plain.class, "a b", "it's")
                .property("jvm.args", "-Dmode=fast"),
            FlowJob.javaProcess("gone", "com.example.Gone")
                .property("classpath", ".")
                .after("main"));

    assertPrinted(run, "main", "[a b, it's] fast");
    assertThatThrownBy(run::await)
        .hasMessageContaining("could not load the class com.example.Gone");
  }

  @Test
  void aLongLogComesWhole() {
    FlowRun run =
        finished(shell("a", "yes \"$(printf '<\\346\\225\\260>&%0200d' 0)\" | head -12000"));

    assertThat(run.logs("a").filter(line -> line.endsWith("<数>&" + "0".repeat(200))).count())
        .isEqualTo(12_000);
  }
}
