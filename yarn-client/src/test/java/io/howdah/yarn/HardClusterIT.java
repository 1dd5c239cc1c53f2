package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.WordCountMapper;
import com.example.WordCountReducer;
import io.howdah.RunState;
import io.howdah.RunTimeoutException;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.RunAssert;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.fs.SafeMode;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * A small cluster with no history server and no log aggregation, where users have no homes, and
 * whose DataNode is registered under an address at which it does not listen, as behind NAT.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs a second loopback address")
class HardClusterIT {
  private static MiniCluster mini;
  private static Yarn admin;
  private Yarn yarn;
  private Jobs jobs;

  @BeforeAll
  static void start() throws IOException {
    mini =
        MiniCluster.builder()
            .services(MiniService.YARN)
            .withoutHistoryServer()
            .set(MiniService.YARN, "yarn.log-aggregation-enable", "false")
            .set(MiniService.YARN, "yarn.nodemanager.resource.memory-mb", "4096")
            .set(MiniService.YARN, "yarn.scheduler.minimum-allocation-mb", "64")
            .set(MiniService.YARN, "yarn.nodemanager.container-monitor.interval-ms", "300")
            .set(MiniService.YARN, "yarn.nodemanager.resource.memory.enforced", "false")
            .set(MiniService.HDFS, "dfs.datanode.address", "127.0.0.2:0")
            .set(MiniService.HDFS, "dfs.datanode.hostname", "127.0.0.2")
            .set(MiniService.HDFS, "dfs.client.use.datanode.hostname", "true")
            .start();
    admin = Yarn.connect(mini.config().toBuilder().user(mini.superuser()).build());
    admin
        .files()
        .fileSystem()
        .setPermission(new org.apache.hadoop.fs.Path("/user"), new FsPermission((short) 0755));
  }

  @AfterAll
  static void stop() {
    admin.close();
    mini.close();
  }

  @BeforeEach
  void connect() {
    yarn = Yarn.connect(mini.config());
    jobs = new Jobs(yarn);
  }

  @AfterEach
  void close() {
    yarn.close();
  }

  @Test
  void aJobGivesItsResultCountersAndEveryContainersLog() {
    YarnRun run =
        yarn.submit(
            jobs.doing("print hello")
                .reducers(0)
                .set("mapreduce.job.ubertask.enable", "false")
                .build());

    RunAssert.assertThat(run).succeeds().hasLogged("[01_000002 stdout] hello");
    assertThat(jobs.result()).containsExactly("print hello\tdone");
    assertThat(run.counters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue()).isEqualTo(1);
    assertThat(yarn.check().failed()).containsOnlyKeys("history server");
  }

  @Test
  void waitForCompletionReportsSuccessWithoutTheHistoryServer() throws Exception {
    jobs.wordCount();
    Job job = yarn.newJob("existing code");
    job.setMapperClass(WordCountMapper.class);
    job.setReducerClass(WordCountReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPaths(job, jobs.input);
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(jobs.output));
    job.submit();
    yarn.attach(job.getJobID().toString()).await();

    assertThat(job.waitForCompletion(true)).isTrue();
    assertThat(job.getCounters().findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue())
        .isEqualTo(6);
    assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
  }

  @Test
  void aMapperThatThrowsIsStillNamed() {
    RunAssert.assertThat(yarn.submit(jobs.doing("throw no good").build()))
        .failsWith("IllegalStateException: no good", "Obedient.java:");
  }

  @Test
  void aContainerKilledForMemory() {
    YarnJob job =
        jobs.doing("await /never")
            .set("mapreduce.map.memory.mb", "64")
            .set("mapreduce.map.java.opts", "-Xmx400m")
            .set("mapreduce.map.maxattempts", "1")
            .build();

    RunAssert.assertThat(yarn.submit(job))
        .failsWith("used more memory than it had asked for", "mapreduce.map.memory.mb");
  }

  @Test
  void aJobStuckForWantOfResources() {
    YarnRun hog =
        yarn.submit(
            jobs.doing("await /never").set("yarn.app.mapreduce.am.resource.mb", "4096").build());
    // While an earlier test's master lingers, YARN would pass over the hog and start the small job.
    await().atMost(Duration.ofMinutes(2)).until(() -> hog.status().state() == RunState.RUNNING);
    YarnRun stuck = yarn.submit(new Jobs(yarn).wordCount().build());

    assertThatThrownBy(() -> stuck.await(Duration.ofSeconds(1)))
        .isInstanceOf(RunTimeoutException.class)
        .hasMessageContainingAll(
            "still QUEUED", "no room for the job's master", "AM resource limit");
    stuck.cancel();
    hog.cancel();
  }

  @Test
  void aDataNodeThatTheClientCannotReach() {
    try (Yarn byAddress =
        Yarn.connect(
            mini.config().toBuilder().set("dfs.client.use.datanode.hostname", "false").build())) {
      assertThatThrownBy(() -> byAddress.files().writeString(jobs.input, "x"))
          .hasMessageContainingAll(
              "can reach no DataNode", "could only be written to 0 of the 1 minReplication nodes");
      assertThat(byAddress.check().failed().get("DataNodes").evidence())
          .contains("127.0.0.1:", "(127.0.0.2)");
    }
  }

  @Test
  void safeMode() throws IOException {
    YarnJob job = jobs.wordCount().build();
    SafeMode hdfs = (SafeMode) admin.files().fileSystem();
    hdfs.setSafeMode(SafeModeAction.ENTER);
    try {
      assertThatThrownBy(() -> yarn.submit(job))
          .hasMessageContainingAll("HDFS is in safe mode", "-safemode leave");
    } finally {
      hdfs.setSafeMode(SafeModeAction.LEAVE);
    }
  }
}
