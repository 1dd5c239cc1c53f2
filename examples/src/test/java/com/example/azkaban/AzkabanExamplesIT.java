package com.example.azkaban;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowFormat;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.FlowOptions;
import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStub;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.LocalRun;
import io.howdah.azkaban.PlannedJob;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AzkabanExamplesIT {
  private static final ClusterConfig NO_CLUSTER = ClusterConfig.builder().build();

  @TempDir Path dir;

  @Test
  void theDiamondRunsInOrder() {
    IngestFlow.run(NO_CLUSTER);
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      LocalRun run = local.submit(IngestFlow.project(), "ingest");
      run.await();

      assertThat(run.order()).hasSize(5).startsWith("create_dir").endsWith("upload", "load");
      assertThat(run.logs("load")).contains("order,1", "user,7");
    }
  }

  @Test
  void aStubRehearsesAFailure() {
    AzkabanProject project = IngestFlow.project();
    try (LocalFlows local =
        LocalFlows.builder(NO_CLUSTER)
            .stubType("command", JobStub.succeeds())
            .stub("get_users", JobStub.fails("the source is down"))
            .skipBackoff()
            .startTime(ZonedDateTime.parse("2027-01-02T03:00:00Z"))
            .open()) {
      LocalRun run = local.submit(project, "ingest");

      assertThatThrownBy(run::await).hasMessageContaining("the source is down");
      assertThat(run.job("get_users").attempts()).isEqualTo(13);
      assertThat(run.states()).containsEntry("load", JobState.CANCELLED);
    }
  }

  @Test
  void aDryRunGivesTheCommands() {
    AzkabanProject project = IngestFlow.project();
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      FlowOptions options = FlowOptions.builder().parameter("dir", "/data/monday").build();
      List<PlannedJob> jobs = local.dryRun(project, "ingest", options);
      assertThat(jobs.get(0).commands()).containsExactly(List.of("mkdir", "-p", "/data/monday"));
    }
  }

  @Test
  void aProjectConvertsToFlow20() {
    Path folderOrZip = dir.resolve("old.zip");
    Path converted = dir.resolve("new.zip");
    IngestFlow.project().write(folderOrZip, FlowFormat.V1);

    AzkabanProject existing = AzkabanProject.read(folderOrZip);
    existing.warnings().forEach(System.out::println);
    existing.write(converted, FlowFormat.V2);

    assertThat(AzkabanProject.read(converted).flow("ingest").toMermaid())
        .isEqualTo(existing.flow("ingest").toMermaid());
  }

  @Test
  void aHiveJobLoadsAResourceAndGroupsIt() {
    FlowJob words =
        FlowJob.hive(
            "words",
            "drop table if exists words",
            "create table words (freq int, word string) row format delimited fields terminated by"
                + " ','",
            "load data local inpath 'res/input' into table words",
            "select freq, count(*) from words group by freq");
    AzkabanProject project =
        AzkabanProject.builder("hive")
            .flow(Flow.builder("report").job(words).build())
            .resource("res/input", "11,and\n11,the\n7,or\n")
            .build();

    try (LocalFlows local = LocalFlows.open(ClusterConfig.local(dir))) {
      LocalRun run = local.submit(project, "report");
      run.await();

      assertThat(run.logs("words")).contains("7\t1", "11\t2");
    }
  }
}
