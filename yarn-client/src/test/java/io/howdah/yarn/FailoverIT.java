package io.howdah.yarn;

import static io.howdah.yarn.Jobs.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two NameNodes and two ResourceManagers, which the client knows only by the site files. */
class FailoverIT {
  private static MiniCluster mini;

  @BeforeAll
  static void start() {
    mini = MiniCluster.builder().services(MiniService.YARN).highlyAvailable().start();
  }

  @AfterAll
  static void stop() {
    mini.close();
  }

  @Test
  void aRunningJobAndEachCallOutlastAFailoverOfBoth() {
    try (Yarn yarn = Yarn.connect(mini.config());
        Yarn other = Yarn.connect(mini.config())) {
      Jobs jobs = new Jobs(yarn);
      yarn.files().writeString(jobs.output + "/part-old", "old");
      YarnRun run =
          yarn.submit(
              jobs.doing("print before", "await " + jobs.gate, "print after")
                  .reducers(0)
                  .overwrite()
                  .build());
      List<String> log = new CopyOnWriteArrayList<>();
      CompletableFuture<Void> following =
          CompletableFuture.runAsync(
              () -> run.followLogs(log::add), task -> new Thread(task).start());
      await()
          .atMost(PATIENCE)
          .until(() -> log.stream().anyMatch(line -> line.endsWith("stdout] before")));

      for (MiniService service : List.of(MiniService.HDFS, MiniService.YARN)) {
        CompletableFuture<Void> failover = CompletableFuture.runAsync(() -> mini.restart(service));
        await()
            .atMost(PATIENCE)
            .until(
                () -> {
                  assertThat(yarn.files().readLines(jobs.output)).containsExactly("old");
                  assertThat(run.status().state().isFinal()).isFalse();
                  return failover.isDone();
                });
        failover.join();
      }
      // The node reports to the new ResourceManager at its next heartbeat.
      await().atMost(PATIENCE).untilAsserted(() -> assertThat(other.check().failed()).isEmpty());
      yarn.files().writeString(jobs.gate, "");

      assertThat(other.attach(run.id()).await(PATIENCE)).isEqualTo(run.await(PATIENCE));
      assertThat(jobs.result()).hasSize(3);
      assertThat(following).succeedsWithin(PATIENCE);
      assertThat(log)
          .filteredOn(line -> line.contains("stdout]") || line.contains("gap in the log"))
          .containsExactly("[01_000001 stdout] before", "[01_000001 stdout] after");
    }
  }

  @Test
  @Tag("soak")
  void aJobThatEndedBeforeAFailoverKeepsItsOutcomeKeyCountersAndLogs() {
    try (Yarn yarn = Yarn.connect(mini.config())) {
      YarnJob job =
          new Jobs(yarn).doing("print hello", "count rows").idempotencyKey("once").build();
      YarnRun run = yarn.submit(job);
      run.followLogs(line -> {});

      mini.restart(MiniService.YARN);
      mini.restart(MiniService.HDFS);

      YarnRun again = yarn.submit(job);
      assertThat(again.await(PATIENCE).systemId()).isEqualTo(run.status().systemId());
      assertThat(again.counters().findCounter("test", "rows").getValue()).isOne();
      assertThat(again.logs())
          .anyMatch(line -> line.endsWith("stdout] hello"))
          .noneMatch(line -> line.contains("gap in the log"));
    }
  }
}
