package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.Numbering;
import com.example.WithLibraries;
import io.howdah.InvalidInputException;
import io.howdah.OutcomeUnknownException;
import io.howdah.Packaging;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmitIT extends OnMiniYarn {
  @Test
  void twoUsersSubmitAtOnceAndEachOwnsTheirJobAndOutput() {
    try (Yarn bob = connectWith("howdah.user", "bob")) {
      Map<String, Yarn> clients = Map.of("alice", yarn.as("alice"), "bob", bob);
      Threads.map(
          "user",
          2,
          List.of("alice", "bob"),
          user -> {
            ClusterFiles files = clients.get(user).files();
            files.writeString("in", "user");
            YarnRun run =
                clients
                    .get(user)
                    .submit(
                        YarnJob.builder()
                            .mapper(com.example.Obedient.class)
                            .input("in")
                            .output("out")
                            .build());
            run.await();

            assertThat(files.readLines("/user/" + user + "/out")).containsExactly("user\t" + user);
            assertThat(files.list("out")).extracting(FileStatus::getOwner).containsOnly(user);
            assertThat(Jobs.ranInOneJvm(run)).isTrue();
            return run;
          });
      assertThatThrownBy(() -> bob.files().list("/user/alice/.howdah"))
          .hasMessageContaining("does not give the user bob");
      assertThatThrownBy(() -> bob.as("alice").files().list("/"))
          .hasMessageContaining("does not let bob act for alice");
    }
  }

  @Test
  void shipsANewerGuavaAndADriverAndThenOnlyTheEditedClasses(@TempDir Path edited)
      throws IOException {
    Files.writeString(edited.resolve("version.txt"), "1");
    YarnJob job =
        jobs.doing("x")
            .mapper(WithLibraries.class)
            .reducers(0)
            .overwrite()
            .packaging(Packaging.defaults().include(edited).exclude("hadoop-mapreduce-examples-*"))
            .build();
    assertThat(yarn.shipment(job).libraries())
        .map(jar -> jar.replaceFirst("-\\d.*", ""))
        .containsExactlyInAnyOrder("guava", "h2");

    yarn.submit(job).await();
    assertThat(jobs.result()).containsExactly("guava\tnew", "jdbc\tH2");

    Files.writeString(edited.resolve("version.txt"), "2");
    YarnRun second = yarn.submit(job);
    second.cancel();
    assertThat(second.uploaded()).containsExactly("job.jar");
  }

  @Test
  void tasksGetSettingsFilesAndPasswordsButTheJobsConfigurationHoldsNoSecret(@TempDir Path local)
      throws IOException {
    yarn.files().writeString(jobs.folder + "/a, b.txt", "from the cluster");
    Path mine = Files.writeString(local.resolve("停用词.txt"), "from here");
    try (Yarn client = connectWith("db.password", "MARKER")) {
      YarnRun run =
          client.submit(
              jobs.doing(
                      "count seen",
                      "print 你好",
                      "await " + jobs.gate,
                      "get my.key",
                      "get ipc.client.connect.max.retries",
                      "password db.password",
                      "read theirs",
                      "read 停用词.txt")
                  .set("my.key", "值")
                  .cacheFile(jobs.folder + "/a, b.txt#theirs")
                  .cacheFile(mine)
                  .reducers(0)
                  .build());
      YarnRun attached = yarn.attach(run.id());
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> assertThat(attached.logs()).contains("[01_000001 stdout] 你好"));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> attached.counters().findCounter("test", "seen").getValue() == 1);

      assertThat(
              yarn.files()
                  .readString(
                      "/tmp/hadoop-yarn/staging/tester/.staging/"
                          + run.status().systemId()
                          + "/job.xml"))
          .contains("my.key")
          .doesNotContain("MARKER", "io.howdah", "rpc.engine");
      yarn.files().writeString(jobs.gate, "");
      attached.await();
      assertThat(jobs.result())
          .map(line -> line.split("\t")[1])
          .endsWith("值", "10", "MARKER", "from the cluster", "from here");
      assertThat(attached.counters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue())
          .isEqualTo(8);
    }
  }

  @Test
  void tasksWithStaticStateKeepTheirOwnJvms() {
    yarn.files().writeString(jobs.folder + "/second", "b");

    YarnRun run =
        yarn.submit(
            jobs.doing("a")
                .input(jobs.folder + "/second")
                .mapper(Numbering.class)
                .reducers(0)
                .build());
    run.await();

    assertThat(jobs.result()).containsExactlyInAnyOrder("a\t1", "b\t1");
    assertThat(Jobs.ranInOneJvm(run)).isFalse();
  }

  @Test
  void runsAJobOfTheOldApi() {
    jobs.wordCount();
    JobConf job = new JobConf();
    job.setMapperClass(TokenCountMapper.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);

    yarn.submit(YarnJob.builder(job).input(jobs.input).output(jobs.output).build()).await();

    assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
  }

  @Test
  void rivalsWithOneKeyStartOneJobAndARefusedSubmitFreesTheKey() {
    YarnJob.Builder job = jobs.wordCount().idempotencyKey("2027-01-02 " + jobs.folder);
    assertThatThrownBy(() -> yarn.submit(job.queue("nowhere").build()))
        .hasMessageContaining("no leaf queue named nowhere");

    YarnJob good = job.queue("default").build();
    List<String> ids =
        Threads.map(
            "rival",
            3,
            List.of(1, 2, 3),
            rival -> {
              try (Yarn client = Yarn.connect(cluster)) {
                return client.submit(good).id();
              }
            });
    yarn.attach(ids.get(0)).await();

    assertThat(ids).containsOnly(yarn.submit(good).id());
    assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
  }

  @Test
  void reportsAllThatIsWrongBeforeAnythingIsUploaded() {
    try (Yarn newcomer = connectWith("howdah.user", "newcomer")) {
      yarn.files().createDirectories(jobs.output);
      YarnJob job = jobs.wordCount().input("/no/such*").cacheFile("/no/file").build();

      assertThatThrownBy(() -> newcomer.submit(job))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll(
              "3 problems",
              "/no/such* does not exist",
              "/no/file does not exist",
              "already exists",
              "overwrite()");
      assertThat(newcomer.files().exists(".howdah")).isFalse();
    }
  }

  @Test
  void aJobThatNobodyKnowsIsUnknownAndAnotherIdIsRefused() {
    assertThatThrownBy(() -> yarn.attach("job_1_0001").await())
        .isInstanceOf(OutcomeUnknownException.class);
    assertThatThrownBy(() -> yarn.attach("17"))
        .hasMessageContaining("not the id of a MapReduce job");
  }

  @Test
  void refusesAJobThatWouldRunAsAnotherUser() throws IOException {
    Job job = Job.getInstance(yarn.newConfiguration());
    job.setOutputFormatClass(org.apache.hadoop.mapreduce.lib.output.NullOutputFormat.class);

    assertThatThrownBy(job::submit).hasMessageContaining("Create it with yarn.newJob");
  }
}
