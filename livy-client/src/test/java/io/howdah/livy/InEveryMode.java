package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.example.Etl;
import io.howdah.ClusterConfig;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.internal.pack.ReproducibleZip;
import io.howdah.testkit.MiniCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What must hold wherever real Spark runs the batch. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InEveryMode {
  static final Duration PATIENCE = Duration.ofMinutes(3);

  /** Each mode starts its own. */
  MiniCluster mini;

  @AfterAll
  void stop() {
    mini.close();
  }

  ClusterConfig cluster() {
    return mini.config();
  }

  @Test
  void runsTheDesignsProgram(@TempDir Path dir) throws IOException {
    ClusterConfig cluster = cluster();
    Path jar = dir.resolve("etl.jar");
    ReproducibleZip.write(
        jar, Map.of("com/example/Etl.class", () -> Etl.class.getResourceAsStream("Etl.class")));
    upload("/apps/etl.jar", Files.readAllBytes(jar));

    try (Livy livy = Livy.connect(cluster)) {
      LivyRun run =
          livy.submit(
              LivyBatch.builder()
                  .name("ETL")
                  .file("hdfs:///apps/etl.jar")
                  .className("com.example.Etl")
                  .args("2027-01-02")
                  .numExecutors(3)
                  .executorMemory("4g")
                  .executorCores(2)
                  .conf("spark.driver.memory", "4g")
                  .build());
      run.followLogs(System.out::println);
      run.await();
      run.delete();
      livy.submit(LivyBatch.builder().mainClass(Etl.class).build()).await();
      List<LivyRun> all = livy.batches();

      assertThat(all).extracting(LivyRun::id).doesNotContain(run.id());
      assertThat(all)
          .last()
          .extracting(last -> last.status().state())
          .isEqualTo(RunState.SUCCEEDED);
      afterTheDesignsProgram(livy, run, all.get(all.size() - 1));
    }
  }

  /** More checks on the two runs, so that they need not be paid for twice. */
  abstract void afterTheDesignsProgram(Livy livy, LivyRun deleted, LivyRun fromTheIde);

  @Test
  void aJobThatThrowsFailsWithItsRootException() {
    try (Livy livy = Livy.connect(cluster())) {
      LivyRun run = livy.submit(LivyBatch.builder().mainClass(Etl.class).args("fail").build());

      RunFailedException failure =
          catchThrowableOfType(RunFailedException.class, () -> run.await(PATIENCE));

      assertQuotesTheRoot(failure);
      afterAFailure(livy, run);
    }
  }

  void afterAFailure(Livy livy, LivyRun failed) {
    assertThat(livy.batches(BatchFilter.all().state(RunState.FAILED)))
        .extracting(LivyRun::id)
        .contains(failed.id());
  }

  static void assertQuotesTheRoot(RunFailedException failure) {
    assertThat(failure.status().state()).isEqualTo(RunState.FAILED);
    assertThat(failure.diagnosis().evidence())
        .startsWith("java.lang.ArithmeticException: no rows for 2027-01-02")
        .contains("com.example.Etl.cause");
  }

  void upload(String path, byte[] content) {
    String dataNode =
        Gateway.http("PUT", webHdfs(path, "tester", "CREATE&overwrite=true"))
            .headers()
            .firstValue("location")
            .orElseThrow();
    assertThat(Gateway.http("PUT", dataNode, content).statusCode()).isEqualTo(201);
  }

  String webHdfs(String path, String user, String operation) {
    return cluster().get("howdah.webhdfs").orElseThrow()
        + "/webhdfs/v1"
        + path
        + "?user.name="
        + user
        + "&op="
        + operation;
  }

  /** Has Livy drop a batch behind Howdah's back, as it does after ten minutes. */
  void forget(LivyRun run) {
    assertThat(
            Gateway.http(
                    "DELETE",
                    cluster().get("howdah.livy").orElseThrow()
                        + "/batches/"
                        + run.status().systemId())
                .statusCode())
        .isEqualTo(200);
  }
}
