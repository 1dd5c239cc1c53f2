package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the programs that the invoker built from {@code src/it/modules}. The servers are this JVM's,
 * so that a program has no jar beyond those that its one dependency brought.
 */
@EnabledIfSystemProperty(named = "consumers", matches = ".+")
@DisabledIfSystemProperty(named = "invoker.skip", matches = "true")
class ConsumersIT {
  private static final String ENGINES = "(?s).*(hadoop|hive|spark|scala)-[^/]*\\.jar.*";

  @TempDir Path folder;

  @Test
  @WithMiniCluster(MiniService.LIVY)
  void livyNeedsNoEngineAndLogsToLogback(ClusterConfig cluster) throws Exception {
    assertThat(classpath("livy")).doesNotMatch(ENGINES);
    assertThat(runMain("livy", cluster)).contains("livy: 2", "INFO io.howdah");
  }

  @Test
  void azkabanNeedsNoEngine() throws Exception {
    assertThat(classpath("azkaban")).doesNotMatch(ENGINES);
    assertThat(runMain("azkaban", ClusterConfig.builder().build())).contains("azkaban: 42");
  }

  @Test
  @WithMiniCluster(MiniService.KAFKA)
  void streamingLogsToLog4j(ClusterConfig cluster) throws Exception {
    assertThat(runMain("streaming", cluster))
        .contains("streaming: [[a,2]]", "log4j2 io.howdah", "log4j2 org.apache.spark");
  }

  @Test
  @WithEveryService
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void everyModuleRunsFromOneSpringBootJar(ClusterConfig cluster) throws Exception {
    String jar = target("spring-boot").resolve("spring-boot-1.jar").toString();

    assertThat(Programs.run(cluster, folder, "-Djava.io.tmpdir=" + folder, "-jar", jar))
        .contains(
            "hive: [a, b]",
            "streaming: [[a], [b]]",
            "yarn: [a\t2, b\t1]",
            "azkaban: [42]",
            "livy: SUCCEEDED");
  }

  private String runMain(String project, ClusterConfig cluster) throws Exception {
    String classes = target(project).resolve("classes") + File.pathSeparator;
    return Programs.run(cluster, folder, "-cp", classes + classpath(project), "com.example.Main");
  }

  private static String classpath(String project) throws IOException {
    return Files.readString(target(project).resolve("classpath.txt"));
  }

  private static Path target(String project) {
    return Path.of(System.getProperty("consumers"), "projects", "modules", project, "target");
  }
}
