package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.WithLibraries;
import io.howdah.CheckReport;
import io.howdah.Packaging;
import io.howdah.UnreachableException;
import io.howdah.testkit.RunAssert;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each failure is provoked for real. */
class DiagnosesIT extends OnMiniYarn {
  private void failsWith(YarnJob.Builder job, String... texts) {
    RunAssert.assertThat(yarn.submit(job.build())).failsWith(texts);
  }

  @Test
  void aMapperThatThrowsInItsOwnJvm() {
    failsWith(
        jobs.doing("throw no good").set("mapreduce.map.maxattempts", "1"),
        "your code threw",
        "IllegalStateException: no good",
        "at com.example.Obedient.map(Obedient.java:");
  }

  @Test
  void aClassThatWasNotShipped() {
    failsWith(
        jobs.doing("load org.h2.Driver").packaging(Packaging.defaults().exclude("h2-*")),
        "the class org.h2.Driver is not on the job's classpath",
        "Packaging.include");
  }

  @Test
  void aMethodThatTheClustersLibraryLacks() {
    failsWith(
        jobs.doing("x")
            .mapper(WithLibraries.class)
            .set("mapreduce.map.maxattempts", "1")
            .packaging(Packaging.defaults().exclude("guava-*")),
        "another version of a library",
        "memoizeWithExpiration",
        "WithLibraries.java:");
  }

  @Test
  void classesTooNewForTheClustersJava(@TempDir Path fromTheFuture) throws IOException {
    Path file =
        Files.createDirectories(fromTheFuture.resolve("com/example")).resolve("Obedient.class");
    try (InputStream in = com.example.Obedient.class.getResourceAsStream("Obedient.class")) {
      byte[] bytes = in.readAllBytes();
      bytes[7] = 120;
      Files.write(file, bytes);
    }

    failsWith(
        jobs.doing("x").packaging(Packaging.defaults().include(fromTheFuture)),
        "the cluster's Java is older than your classes",
        "com/example/Obedient",
        "--release");
  }

  @Test
  void mapReducesOwnJarsNotFound() {
    failsWith(
        jobs.wordCount()
            .set("mapreduce.application.classpath", "/nowhere/*")
            .set("mapreduce.am.max-attempts", "1"),
        "MapReduce's own jars",
        "MRAppMaster",
        "mapreduce.application.classpath");
  }

  @Test
  void memoryAboveTheMaximum() {
    assertThatThrownBy(
            () ->
                yarn.submit(
                    jobs.wordCount().set("yarn.app.mapreduce.am.resource.mb", "99328").build()))
        .hasMessageContaining("asks for 99328 MB, and YARN grants at most 8192 MB");
    failsWith(
        jobs.wordCount().set("mapreduce.map.memory.mb", "99328"),
        "a larger container than YARN grants",
        "mapreduce.map.memory.mb");
  }

  @Test
  void aTaskOutOfHeap() {
    failsWith(
        jobs.doing("hoard")
            .set("mapreduce.map.java.opts", "-Xmx200m")
            .set("mapreduce.map.maxattempts", "1"),
        "a task ran out of heap",
        "Java heap space");
  }

  @Test
  void anOutputThatTheUserMayNotWrite() {
    yarn.files().createDirectories(jobs.folder);
    try (Yarn stranger = connectWith("howdah.user", "stranger")) {
      RunAssert.assertThat(stranger.submit(jobs.wordCount().build()))
          .failsWith("does not give the user stranger WRITE access to " + jobs.folder);
    }
  }

  @Test
  void aWrongPort() {
    String web = URI.create(cluster.get("howdah.yarn.web").orElseThrow()).getAuthority();
    String nameNode = URI.create(cluster.get("howdah.hdfs").orElseThrow()).getAuthority();
    YarnJob job = jobs.wordCount().build();

    Map.of(
            web,
            "that of a web server",
            nameNode,
            "another Hadoop service, which does not speak ApplicationClientProtocol")
        .forEach(
            (address, cause) -> {
              try (Yarn lost = connectWith("howdah.yarn", address)) {
                assertThatThrownBy(() -> lost.submit(job)).hasMessageContainingAll(cause, "8032");
              }
            });
  }

  @ParameterizedTest
  @CsvSource({"howdah.yarn, '', ResourceManager", "howdah.hdfs, hdfs://, NameNode"})
  void aServerThatIsDown(String key, String scheme, String check) throws IOException {
    YarnJob job = jobs.wordCount().build();
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "localhost:" + reserved.getLocalPort();
      try (Yarn lost = connectWith(key, scheme + address)) {
        assertThatThrownBy(() -> lost.submit(job))
            .isInstanceOf(UnreachableException.class)
            .hasMessageContaining("nothing answers at " + address);
        assertThat(lost.check().failed()).containsOnlyKeys(check);
      }
    }
  }

  @Test
  void checkPassesAHealthyClusterAndNamesAWrongQueue() {
    CheckReport report = yarn.check();

    assertThat(report.ok()).as("%s", report).isTrue();
    assertThat(report.passed())
        .containsOnlyKeys(
            "NameNode",
            "DataNodes",
            "stage",
            "ResourceManager",
            "queue",
            "NodeManagers",
            "Hadoop version",
            "history server")
        .containsEntry("Hadoop version", "3.4.3");
    try (Yarn lost = connectWith("mapreduce.job.queuename", "etl")) {
      assertThat(lost.check().failed().get("queue").fix()).contains("default");
    }
  }
}
