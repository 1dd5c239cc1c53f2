package io.howdah.livy;

import static io.howdah.livy.ScriptedSpark.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.Plain;
import io.howdah.CheckReport;
import io.howdah.ClusterConfig;
import io.howdah.contract.ChildJvm;
import io.howdah.internal.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What reaches spark-submit. */
class RequestIT extends OnScriptedSpark {
  @Test
  void everyFieldReachesSparkSubmit() throws IOException {
    ClusterConfig config =
        spark.config.toBuilder()
            .set("spark.master", "local[1]")
            .set("spark.submit.deployMode", "client")
            .set("spark.executor.memory", "1g")
            .set("spark.speculation", "true")
            .set("spark.task.cpus", "1")
            .set("spark.hadoop.fs.s3a.secret.key", "hunter2")
            .set("dfs.replication", "2")
            .build();
    LivyBatch batch =
        LivyBatch.builder()
            .name("Zürich 销售 report")
            .file("hdfs:///my apps/étl.jar")
            .className("com.example.Etl")
            .args("two words", "销售", "", "--name", "\"$HOME\"", "true")
            .jars("hdfs:///lib/a.jar", "hdfs:///lib/b%20c.jar")
            .pyFiles("hdfs:///py/util.py")
            .files("hdfs:///etc/rates.csv#rates")
            .archives("hdfs:///env.tgz")
            .driverMemory("2GB")
            .driverCores(2)
            .executorMemory("4g")
            .executorCores(3)
            .numExecutors(5)
            .queue("night")
            .conf("spark.task.cpus", "2")
            .conf("spark.yarn.tags", "team")
            .build();

    try (Livy client = Livy.connect(config)) {
      LivyRun run = client.submit(batch);
      run.await(PATIENCE);
      assertThat(client.attach(run.id()).name()).hasValue("Zürich 销售 report");
    }

    List<String> call = spark.calls().get(0);
    assertThat(call)
        .endsWith(
            "hdfs:///my%20apps/%C3%A9tl.jar", "two words", "销售", "", "--name", "\"$HOME\"", "true")
        .containsSequence("--class", "com.example.Etl")
        .containsSequence("--py-files", "hdfs:///py/util.py")
        .containsSequence("--queue", "night")
        .contains(
            "spark.jars=hdfs:///lib/a.jar,hdfs:///lib/b%20c.jar",
            "spark.files=hdfs:///etc/rates.csv#rates",
            "spark.yarn.dist.archives=hdfs:///env.tgz",
            "spark.driver.memory=2G",
            "spark.driver.cores=2",
            "spark.executor.memory=4g",
            "spark.executor.cores=3",
            "spark.executor.instances=5",
            "spark.speculation=true",
            "spark.task.cpus=2",
            "spark.master=local[2]")
        .anyMatch(word -> word.startsWith("Zürich 销售 report~"))
        .anyMatch(word -> word.startsWith("spark.yarn.tags=team,howdah-"))
        .noneMatch(word -> word.matches(".*(hunter2|deployMode|dfs.replication).*"));
  }

  @Test
  void stagesLocalFilesInASharedDirectoryThatOnlyTheOwnerCanEnter(@TempDir Path dir)
      throws IOException {
    Path one =
        Files.writeString(Files.createDirectory(dir.resolve("one")).resolve("my lib.jar"), "one");
    Path two =
        Files.writeString(Files.createDirectory(dir.resolve("two")).resolve("my lib.jar"), "two");
    Path data = Files.writeString(dir.resolve("daily rates.csv"), "\uFEFFa;b\r\n");
    LivyBatch batch =
        LivyBatch.builder()
            .file(Files.writeString(dir.resolve("job.py"), "import util"))
            .pyFiles(Files.writeString(dir.resolve("util.py"), "pass"))
            .jars(one, two, one)
            .files(data)
            .args("true")
            .build();

    livy.submit(batch).await(PATIENCE);

    List<Path> staged =
        spark.calls().get(0).stream()
            .flatMap(word -> Stream.of(word.split("[=,]")))
            .filter(word -> word.startsWith("file:"))
            .map(uri -> Path.of(URI.create(uri)))
            .toList();
    Map<String, String> contents = new HashMap<>();
    for (Path file : staged) {
      contents.put(file.getFileName().toString(), Files.readString(file));
    }
    assertThat(contents)
        .isEqualTo(
            Map.of(
                "job.py",
                "import util",
                "util.py",
                "pass",
                "my_lib.jar",
                "one",
                "my_lib-2.jar",
                "two",
                "daily rates.csv",
                "\uFEFFa;b\r\n"));
    Path stage =
        Path.of(URI.create(spark.config.get("howdah.livy.stage").orElseThrow()))
            .resolve("tester/livy");
    assertThat(staged).allMatch(file -> file.startsWith(stage));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stage)))
        .isEqualTo("rwx------");

    Folders.delete(stage);
    livy.submit(batch).await(PATIENCE);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stage)))
        .isEqualTo("rwx------");
  }

  @Test
  void aStageThatLivyDoesNotWhitelistNamesTheKey(@TempDir Path dir) throws IOException {
    LivyBatch batch =
        LivyBatch.builder().file(Files.writeString(dir.resolve("job.py"), "")).build();
    try (Livy client =
        Livy.connect(
            spark.config.toBuilder()
                .set("howdah.livy.stage", dir.resolve("my stage").toString())
                .build())) {
      assertThatThrownBy(() -> client.submit(batch))
          .hasMessageContainingAll("my stage", "livy.file.local-dir-whitelist");
    }
  }

  @Test
  void aReaderWhoCannotBeLetIntoTheDirectoryIsAnError() {
    try (Livy client =
        Livy.connect(spark.config.toBuilder().set("howdah.livy.user", "no-such-account").build())) {
      assertThat(client.check().failed().get("stage"))
          .asString()
          .contains("no-such-account", "setfacl", "howdah.webhdfs");
    }
  }

  @Test
  void localFilesWithNoStageNameBothKeys() {
    try (Livy client = Livy.connect(spark.config.toBuilder().unset("howdah.livy.stage").build())) {
      assertThatThrownBy(() -> client.submit(LivyBatch.builder().mainClass(Plain.class).build()))
          .hasMessageContainingAll("howdah.webhdfs", "howdah.livy.stage");
    }
    assertThat(spark.held()).isEmpty();
  }

  @Test
  void checkNamesTheVersionAndTheStage() {
    CheckReport report = livy.check();

    assertThat(report.ok()).isTrue();
    assertThat(report.passed().get("Livy")).contains("0.7.1-incubating");
    assertThat(report.passed().get("stage")).contains("/tester/livy", "can be written");
  }

  @Test
  void letsLivysUserAloneIntoTheDirectory(@TempDir Path dir) throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/getfacl")), "needs the package acl");
    ClusterConfig config =
        spark.config.toBuilder().user("frank").set("howdah.livy.user", "daemon").build();
    Path stage =
        Path.of(URI.create(config.get("howdah.livy.stage").orElseThrow())).resolve("frank/livy");

    try (Livy client = Livy.connect(config)) {
      client
          .submit(
              LivyBatch.builder()
                  .file(Files.writeString(dir.resolve("job.py"), ""))
                  .args("true")
                  .build())
          .await(PATIENCE);
    }

    List<String> entries =
        List.of(
            ChildJvm.output(new ProcessBuilder("getfacl", "-Rp", stage.toString()).start())
                .split("\n\n"));
    assertThat(entries.get(0)).contains("\nuser:daemon:r-x\ngroup::---\nmask::r-x\nother::---");
    assertThat(entries)
        .filteredOn(entry -> entry.contains("job.py"))
        .singleElement()
        .asString()
        .contains("user:daemon:r", "mask::r--");
  }

  @Test
  void dropsItsOwnSettingWhereTheServerForbidsIt() throws IOException {
    gateway.onFirstPost(
        call ->
            call.answer(
                400,
                "{\"msg\":\"Blacklisted configuration values in session config: spark.yarn.tags\"}"));
    try (Livy behind = gateway.connect()) {
      behind.submit(script("true").build()).await(PATIENCE);
    }
    assertThat(spark.calls())
        .singleElement()
        .asString()
        .doesNotContain("spark.yarn.tags")
        .contains("waitAppCompletion=");
  }
}
