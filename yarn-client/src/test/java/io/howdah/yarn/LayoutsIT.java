package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.internal.pack.ReproducibleZip;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.RunAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mini cluster's jars, rearranged as other installations keep them. */
@Tag("compat")
class LayoutsIT extends OnMiniYarn {
  @TempDir Path root;
  private Path tarball;

  @BeforeEach
  void findTheJars(MiniCluster mini) {
    tarball = mini.logDirectory().resolveSibling("data/hadoop");
  }

  private static YarnJob.Builder withHome(YarnJob.Builder job, Path home) {
    return job.set(
        "yarn.app.mapreduce.am.env",
        Stream.of("COMMON", "HDFS", "YARN")
            .map(part -> "HADOOP_" + part + "_HOME=" + home)
            .collect(Collectors.joining(",")));
  }

  @Test
  void theLayoutOfBigtopHdpAndCdh() throws IOException {
    Path common = Files.createDirectories(root.resolve("hadoop"));
    Files.createSymbolicLink(common.resolve("lib"), tarball.resolve("share/hadoop/common/lib"));
    Files.createSymbolicLink(
        root.resolve("hadoop-mapreduce"), tarball.resolve("share/hadoop/mapreduce"));

    YarnRun run =
        yarn.submit(
            withHome(jobs.wordCount(), common)
                .set("yarn.app.mapreduce.am.command-opts", "-XshowSettings:properties")
                .build());

    RunAssert.assertThat(run)
        .succeeds()
        .hasLogged(common + "/../hadoop-mapreduce/hadoop-mapreduce-client-app");
  }

  @Test
  void theSitesOwnFrameworkArchive() throws IOException {
    Map<String, ReproducibleZip.Content> files = new HashMap<>();
    try (Stream<Path> jars = Files.walk(tarball.resolve("share"))) {
      jars.filter(Files::isRegularFile)
          .forEach(
              jar ->
                  files.put("hadoop/" + tarball.relativize(jar), () -> Files.newInputStream(jar)));
    }
    ReproducibleZip.write(root.resolve("mr.zip"), files);
    yarn.files().upload(root.resolve("mr.zip"), jobs.folder + "/mr.zip");

    try (Yarn client =
        connectWith("mapreduce.application.framework.path", jobs.folder + "/mr.zip#mr-framework")) {
      client.submit(withHome(jobs.wordCount(), root.resolve("nothing-installed")).build()).await();
    }

    assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
  }
}
