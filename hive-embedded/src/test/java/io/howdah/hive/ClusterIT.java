package io.howdah.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.hive.HiveFromWindows;
import com.example.hive.WordsProgram;
import io.howdah.ClusterConfig;
import io.howdah.contract.WindowsJvm;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.GroupMappingServiceProvider;
import org.apache.hadoop.security.NullGroupsMapping;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A Thrift metastore, HDFS and YARN whose nodes have Hadoop alone, for users who are no superuser.
 */
class ClusterIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String SHOUT = "create temporary function shout as 'com.example.hive.Shout'";

  private static final String ENDLESS =
      "select reflect('java.lang.Thread', 'sleep', 600000L) from default.names order by 1";

  private static MiniCluster mini;
  private static ClusterConfig cluster;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    mini = MiniCluster.start(MiniService.YARN, MiniService.METASTORE);
    String quick = "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    ClusterConfig.Builder config = mini.config().toBuilder();
    Stream.of(
            "yarn.app.mapreduce.am.command-opts",
            "mapreduce.map.java.opts",
            "mapreduce.reduce.java.opts")
        .forEach(key -> config.set(key, quick));
    cluster =
        config
            .set("tez.am.launch.cmd-opts", quick)
            .set("tez.task.launch.cmd-opts", quick)
            .set("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100")
            .set("mapreduce.map.maxattempts", "1")
            .set("tez.am.task.max.failed.attempts", "1")
            .build();
    try (EmbeddedHive hive = EmbeddedHive.open(cluster)) {
      Path file = Files.writeString(folder.resolve("names.txt"), "ada\nboom\n");
      hive.execute(
          "create table names (name string); load data local inpath ? into table names",
          file.toString());
    }
  }

  @AfterAll
  static void stop() {
    mini.close();
  }

  private static EmbeddedHive.Builder secured(String user) {
    return EmbeddedHive.builder(cluster.toBuilder().user(user).build())
        .set("hive.security.authorization.enabled", "true");
  }

  @Test
  void aGroupsGrantWorksWithAMappingThatTheContainersLack() throws IOException {
    try (EmbeddedHive owner = secured("tester").open()) {
      owner.execute("grant select on table names to group analysts");
    }
    GroupMappingServiceProvider directory =
        new NullGroupsMapping() {
          @Override
          public List<String> getGroups(String user) {
            return List.of("analysts");
          }
        };
    try (EmbeddedHive unmapped = secured("alice").open();
        EmbeddedHive alice =
            secured("alice").groups(directory).set("my.password", "hunter2").open();
        EmbeddedHive bob = secured("bob").groups(Map.of("bob", List.of("analysts"))).open();
        EmbeddedHive carol = secured("carol").groups(user -> List.of("guests")).open()) {
      CompletableFuture<List<String>> job =
          CompletableFuture.supplyAsync(
              () ->
                  alice.query(
                      String.class,
                      SHOUT
                          + "; set hive.fetch.task.conversion=none; select concat(current_user(), shout(name)) from names where name = 'ada' or name < 'b'"));

      assertThatThrownBy(() -> unmapped.query("select * from names"))
          .hasMessageContaining("No privilege 'Select'")
          .hasMessageContaining(".groups(");
      assertThat(bob.query(String.class, "select current_user() from names"))
          .containsExactly("bob", "bob");
      assertThatThrownBy(() -> carol.query("select * from names"))
          .hasMessageContaining("No privilege 'Select'");
      assertThat(job).succeedsWithin(PATIENCE).isEqualTo(List.of("aliceADA"));
    }
    assertThat(jobConfigurationsOf("alice"))
        .contains("ExecMapper")
        .doesNotContain("io.howdah")
        .doesNotContain("hunter2");
  }

  private static String jobConfigurationsOf(String user) throws IOException {
    try (Hadoop hadoop = Hadoop.connect(cluster.toBuilder().user(mini.superuser()).build())) {
      FileSystem files = hadoop.fileSystem();
      return await()
          .atMost(PATIENCE)
          .ignoreExceptions()
          .until(
              () -> {
                StringBuilder text = new StringBuilder();
                var all =
                    files.listFiles(
                        new org.apache.hadoop.fs.Path("/tmp/hadoop-yarn/staging/history"), true);
                while (all.hasNext()) {
                  FileStatus file = all.next();
                  if (file.getOwner().equals(user)
                      && file.getPath().getName().endsWith("_conf.xml")) {
                    try (InputStream in = files.open(file.getPath())) {
                      text.append(new String(in.readAllBytes(), UTF_8));
                    }
                  }
                }
                return text.toString();
              },
              text -> !text.isEmpty());
    }
  }

  @Test
  void theManualsProgramRuns(@TempDir Path folder) throws IOException {
    WordsProgram.run(EmbeddedHive.builder(cluster), folder);
  }

  @Test
  @Tag("soak")
  void aWindowsClientNeedsNoWinutils(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("names.txt"), "ada\nbob\n");

    assertThat(WindowsJvm.run(cluster, HiveFromWindows.class, folder)).contains("last: [bob]");
  }

  @Test
  void tezRunsEverythingAndBringsTheCallersFunctions() {
    try (EmbeddedHive hive =
        EmbeddedHive.builder(cluster).set("hive.execution.engine", "tez").open()) {
      hive.execute("create database on_tez; use on_tez");
      Tables.checkFormatsAndQueries(hive);
      Tables.checkTransactions(hive);
      hive.execute(SHOUT);

      assertThat(hive.query(String.class, "select shout(min(name)) from default.names"))
          .containsExactly("ADA");
      assertThatThrownBy(() -> hive.query("select shout(max(name)) from default.names"))
          .hasMessageContaining("cannot shout boom");

      HiveRun endless = hive.submit(ENDLESS);
      await().atMost(PATIENCE).until(() -> endless.status().systemId().startsWith("application_"));
      endless.cancel();
      assertThatThrownBy(() -> endless.await(PATIENCE)).hasMessageContaining("was cancelled");
      // Tez runs one job at a time, so this would wait for one that had not been killed.
      assertThat(hive.query("select array(substr(max(name), 9)) from default.names").get(0).get(0))
          .isEqualTo(List.of(""));
    }
  }

  @Test
  void cancelKillsTheYarnJob() throws Exception {
    try (EmbeddedHive hive = EmbeddedHive.open(cluster);
        YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(Configurations.from(cluster));
      yarn.start();
      HiveRun run = hive.submit(ENDLESS);
      await().atMost(PATIENCE).until(() -> !run.status().systemId().isEmpty());
      ApplicationId application =
          ApplicationId.fromString(run.status().systemId().replace("job", "application"));
      assertThat(run.status().trackingUrl()).isPresent();

      run.cancel();

      assertThatThrownBy(() -> run.await(PATIENCE)).hasMessageContaining("was cancelled");
      await()
          .atMost(PATIENCE)
          .until(
              () ->
                  yarn.getApplicationReport(application).getFinalApplicationStatus()
                      == FinalApplicationStatus.KILLED);
    }
  }

  @Test
  void aJobWithoutYarnsAddressIsRefused() {
    try (EmbeddedHive hive = EmbeddedHive.open(cluster.toBuilder().unset("howdah.yarn").build())) {
      assertThatThrownBy(() -> hive.query("select max(name) from names"))
          .hasMessageContaining("howdah.yarn");
    }
  }

  @Test
  void aFailedMapReduceTaskGivesItsOwnException() {
    try (EmbeddedHive hive = EmbeddedHive.open(cluster)) {
      assertThatThrownBy(() -> hive.query(SHOUT + "; select shout(name) from names order by 1"))
          .hasMessageContaining("IllegalStateException: cannot shout boom")
          .hasMessageNotContaining("return code");
    }
  }
}
