package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.flows.Greeter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteTest {
  @TempDir Path dir;

  @Test
  void bothFormatsAreReadableAndKeepTheFlowsName() throws IOException {
    AzkabanProject project =
        AzkabanProject.of(
            "etl",
            Flow.builder("ingest")
                .property("city", "北京")
                .job(FlowJob.command("get", "echo a:b").retries(2, Duration.ofSeconds(5)))
                .job(FlowJob.hive("tables", "select 1").after("get"))
                .build());

    assertThat(written(project, FlowFormat.V1))
        .isEqualTo(
            Map.of(
                "get.job", "type=command\ncommand=echo a:b\nretries=2\nretry.backoff=5000\n",
                "tables.job",
                    """
                    type=hive
                    dependencies=get
                    azk.hive.action=execute.query
                    hive.query.00=select 1;
                    """,
                "ingest.job", "type=noop\ndependencies=tables\n",
                "shared.properties", "city=\\u5317\\u4EAC\n"));
    assertThat(written(project, FlowFormat.V2)).containsOnlyKeys("flow20.project", "ingest.flow");
  }

  @Test
  void theBytesDependOnlyOnTheProject() throws IOException {
    FlowJob job = FlowJob.noop("a");
    for (FlowFormat format : FlowFormat.values()) {
      project(job.property("x", 1).property("y", 2)).write(dir.resolve("one.zip"), format);
      project(job.property("y", 2).property("x", 1)).write(dir.resolve("two.zip"), format);

      assertThat(dir.resolve("one.zip")).hasSameBinaryContentAs(dir.resolve("two.zip"));
      try (ZipFile zip = new ZipFile(dir.resolve("one.zip").toFile())) {
        assertThat(zip.stream()).allMatch(entry -> entry.getTimeLocal().getYear() == 2000);
      }
    }
  }

  @Test
  void aJobGivenAsAClassIsPackagedIntoLib() throws IOException {
    AzkabanProject project = project(FlowJob.java("greet", Greeter.class));

    Map<String, String> files = written(project, FlowFormat.V1);

    assertThat(files.get("greet.job"))
        .contains("classpath=lib/job-classes.jar,lib/*\n", "job.class=com.example.flows.Greeter\n");
    assertThat(files.keySet())
        .contains("lib/job-classes.jar")
        .noneMatch(path -> path.matches("lib/(az|hadoop-|hive-|junit|howdah).*"));
    assertThat(project.shipment().orElseThrow().entries())
        .contains("com/example/flows/Greeter.class");
    assertThat(AzkabanProject.read(dir.resolve("p.zip")).warnings()).isEmpty();
  }

  @Test
  void convertingKeepsWhatJobsInFoldersSeeAndTheFlowsEmails() throws IOException {
    AzkabanProject old =
        AzkabanProject.read(
            folder(
                dir,
                "top.properties",
                "where=top",
                "end.job",
                "type=noop\ndependencies=a\nfailure.emails=ops@example.com",
                "sub/sub.properties",
                "where=sub",
                "sub/a.job",
                "type=command\ncommand=sh run.sh ${where}",
                "sub/run.sh",
                "echo ran in $1"));
    assertThat(written(old, FlowFormat.V2).get("end.flow"))
        .startsWith("config:\n  failure.emails: ops@example.com\n");

    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      for (AzkabanProject project : List.of(old, AzkabanProject.read(dir.resolve("p.zip")))) {
        LocalRun run = local.submit(project, "end");
        run.await(PATIENCE);
        assertThat(run.logs("a")).contains("ran in sub");
      }
    }
  }

  @Test
  void aTriggerAndTheProjectFileSurviveARoundTrip() throws IOException {
    String yaml =
        """
        trigger:
          maxWaitMins: 5
          schedule: {type: cron, value: '0 0 1 ? * *'}
          triggerDependencies:
            - {name: search, type: kafka, params: {topic: t}}
        nodes: [{name: a, type: noop}, {name: b, type: noop, dependsOn: [a], condition: all_done}]
        """;
    AzkabanProject project =
        AzkabanProject.read(folder(dir, "my.project", FLOW_20 + "owner: etl\n", "f.flow", yaml));

    Path again = OracleTest.unpacked(project, FlowFormat.V2, dir);

    assertThat(Oracle.load(again)).containsKeys("f:a", "f:b");
    assertThat(AzkabanProject.read(again).flows()).isEqualTo(project.flows());
    assertThat(again.resolve("my.project")).content().contains("owner: etl");
    assertThat(again.resolve("f.flow")).content().contains("topic: t");
    assertThatThrownBy(() -> written(project, FlowFormat.V1))
        .hasMessageContaining("has a trigger")
        .hasMessageContaining("has a condition");
  }

  @Test
  void whatFlow10CannotSayIsRefusedAndTheOldFileStays() throws IOException {
    Path zip = Files.writeString(dir.resolve("old.zip"), "old");
    AzkabanProject project =
        AzkabanProject.builder("p")
            .flow(flow("one", FlowJob.command("same", "echo 1"), FlowJob.noop("a,b")))
            .flow(flow("two", FlowJob.command("same", "echo 2"), FlowJob.noop("two")))
            .resource("app.properties", "retries=9")
            .build();

    assertThatThrownBy(() -> project.write(zip, FlowFormat.V1))
        .isInstanceOf(InvalidProjectException.class)
        .hasMessageContaining("job \"same\" differs between flow \"one\" and flow \"two\"")
        .hasMessageContaining("job \"a,b\" has a name")
        .hasMessageContaining("has a job of its own name")
        .hasMessageContaining("would share [retries]");
    assertThat(zip).hasContent("old");
  }

  @Test
  void aFlowThatEndsInsideAnotherStaysAFlow() throws IOException {
    FlowJob first = FlowJob.noop("first");
    AzkabanProject project =
        AzkabanProject.of(
            "p",
            flow("first", first),
            flow("second", first, FlowJob.noop("second").after("first")));

    assertThat(Oracle.load(OracleTest.unpacked(project, FlowFormat.V1, dir)))
        .containsOnlyKeys("first:first", "second:first", "second:second");
  }

  @Test
  void drawsAFlowWithTheStatesOfARun() {
    Flow flow =
        flow(
            "f",
            FlowJob.command("end", "false"),
            FlowJob.flow("say \"hi\"", flow("inner", FlowJob.noop("x"))).after("end"));
    assertThat(flow.toMermaid()).contains("j0[\"end<br/>command\"]").doesNotContain("classDef");

    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      LocalRun run = local.submit(AzkabanProject.of("p", flow), "f");
      run.completion().join();

      assertThat(flow.toMermaid(run))
          .isEqualTo(
              """
              flowchart TD
                j0["end<br/>command<br/>FAILED"]
                subgraph j1["say #34;hi#34;<br/>flow<br/>CANCELLED"]
                  j2["x<br/>noop<br/>READY"]
                end
                j0 --> j1
                classDef READY fill:#e9ecef,color:#000
                class j2 READY
                classDef FAILED fill:#f4a6a6,color:#000
                class j0 FAILED
                classDef CANCELLED fill:#e9ecef,color:#000
                class j1 CANCELLED
              """);
    }
  }

  private Map<String, String> written(AzkabanProject project, FlowFormat format)
      throws IOException {
    project.write(dir.resolve("p.zip"), format);
    return entries(dir.resolve("p.zip"));
  }
}
