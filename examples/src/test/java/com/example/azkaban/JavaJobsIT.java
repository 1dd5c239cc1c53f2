package com.example.azkaban;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.LocalRun;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import org.junit.jupiter.api.Test;

/** Jobs that are written against Azkaban's own classes. */
class JavaJobsIT {
  @Test
  void aJavaJobPassesAPropertyOn() {
    Flow flow =
        Flow.builder("hello")
            .property("greeting", "Hello")
            .job(FlowJob.java("greet", Greeting.class).property("who", "Azkaban"))
            .job(FlowJob.command("show", "echo ${message}").after("greet"))
            .build();

    try (LocalFlows local = LocalFlows.open(ClusterConfig.builder().build())) {
      LocalRun run = local.submit(AzkabanProject.of("java", flow), "hello");
      run.await();

      assertThat(run.logs("show")).contains("Hello, Azkaban");
    }
  }

  @Test
  @WithMiniCluster(MiniService.YARN)
  void aHadoopJavaJobCountsWordsOnYarn(ClusterConfig cluster) {
    FlowJob count =
        FlowJob.hadoopJava("count", WordCountJob.class)
            .property("input.path", "/tmp/azkaban/words.txt")
            .property("output.path", "/tmp/azkaban/counts")
            .property("force.output.overwrite", true);

    try (ClusterFiles files = ClusterFiles.connect(cluster);
        LocalFlows local = LocalFlows.open(cluster)) {
      files.writeString("/tmp/azkaban/words.txt", "to be or not to be");
      files.writeString("/tmp/azkaban/counts/part-00009", "stale\t1");

      LocalRun run =
          local.submit(
              AzkabanProject.of("words", Flow.builder("words").job(count).build()), "words");
      run.await();

      assertThat(files.readLines("/tmp/azkaban/counts"))
          .containsExactly("be\t2", "not\t1", "or\t1", "to\t2");
    }
  }
}
