package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.flows.CountWords;
import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.hive.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hive and Hadoop jobs on engines in this machine. The examples run them on YARN. */
class EngineJobsIT {
  @TempDir Path dir;

  @Test
  void hiveJobsRunScriptsAndQueriesWithPathsFromTheProject() {
    ClusterConfig cluster = ClusterConfig.local(dir);
    AzkabanProject project =
        AzkabanProject.builder("p")
            .resource("res/input", "11,and\n7,or\n")
            .resource(
                "hql/create.hql",
                "create table ${hivevar:table} (freq int, word string) row format delimited fields"
                    + " terminated by '${hiveconf:sep}';")
            .resource(
                "hql/load.hql",
                "-- it's all in the project\n"
                    + "LOAD DATA LOCAL INPATH \"res/input\" into table words;")
            .flow(
                flow(
                    "f",
                    FlowJob.hiveScript("create", "hql/create.hql")
                        .property("hivevar.table", "words")
                        .property("hiveconf.sep", ","),
                    FlowJob.hive(
                            "load",
                            "source hql/load.hql",
                            "select word, current_user(), 'local inpath \"x\"' from words where"
                                + " freq > ${least}")
                        .asUser("alice")
                        .after("create"),
                    FlowJob.hive("typo", "select 1", "select wrd from words").after("load")))
            .build();

    try (EmbeddedHive hive = EmbeddedHive.open(cluster);
        LocalFlows local = LocalFlows.open(cluster)) {
      LocalRun run =
          local.submit(project, "f", FlowOptions.builder().parameter("least", 10).build());

      assertThatThrownBy(() -> run.await(PATIENCE))
          .hasMessageContaining("job \"typo\" failed")
          .hasMessageContaining("line 2")
          .hasMessageContaining("wrd");
      assertThat(run.logs("load")).contains("and\talice\tlocal inpath \"x\"");
      assertThat(hive.query("select * from words")).hasSize(2);
    }
  }

  @Test
  void aHadoopJobGetsTheConfiguredClusterAndNoSiteFileFromItsClasspath() throws IOException {
    Path input = Files.writeString(dir.resolve("input"), "to be or not to be");
    AzkabanProject project =
        AzkabanProject.builder("p")
            .resource(
                "conf/core-site.xml",
                "<configuration><property><name>from.site</name><value>leaked</value></property></configuration>")
            .flow(
                flow(
                    "f",
                    FlowJob.hadoopJava("count", CountWords.class)
                        .property("classpath", "conf")
                        .property("hadoop-inject.injected", "this")
                        .property("input.paths", input)
                        .property("output.path", dir.resolve("counts"))))
            .build();

    try (LocalFlows local = LocalFlows.open(ClusterConfig.local(dir.resolve("engines")))) {
      LocalRun run = local.submit(project, "f");
      run.await(PATIENCE);

      assertThat(run.logs("count"))
          .anyMatch(line -> line.matches("on file:\\S+ with this and null"));
      assertThat(dir.resolve("counts/part-00000")).hasContent("be\t2\nnot\t1\nor\t1\nto\t2");
    }
  }

  @Test
  void aMissingClusterIsNamedBeforeAnyJobStarts() {
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      assertThatThrownBy(
              () ->
                  local.submit(
                      project(
                          FlowJob.hadoopJava("count", CountWords.class),
                          FlowJob.hive("q", "select 1")),
                      "f"))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("howdah.yarn is not set")
          .hasMessageContaining("howdah.hive.metastore is not set");
    }
  }
}
