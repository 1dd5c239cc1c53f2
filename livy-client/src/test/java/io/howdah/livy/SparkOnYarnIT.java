package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.example.Etl;
import com.example.Plain;
import io.howdah.OutcomeUnknownException;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkOnYarnIT extends InEveryMode {

  @BeforeAll
  void start() {
    mini = MiniCluster.start(MiniService.YARN, MiniService.LIVY);
  }

  @Override
  void afterTheDesignsProgram(Livy livy, LivyRun deleted, LivyRun fromTheIde) {
    String application = deleted.applicationId().orElseThrow();
    assertThat(application).startsWith("application_");
    assertThat(deleted.sparkUiUrl()).get().asString().contains(application);
    assertThat(livy.check().passed()).containsOnlyKeys("Livy", "stage", "ResourceManager");

    LivyRun forgotten = livy.attach(deleted.id());
    assertThat(forgotten.await(PATIENCE).title()).isEqualTo(deleted.status().title());
    assertThat(forgotten.applicationId()).hasValue(application);
  }

  @Override
  void afterAFailure(Livy livy, LivyRun failed) {
    try (Livy withoutYarn =
        Livy.connect(cluster().toBuilder().unset("howdah.yarn").unset("howdah.yarn.web").build())) {
      assertQuotesTheRoot(
          catchThrowableOfType(RunFailedException.class, withoutYarn.attach(failed.id())::await));
      forget(failed);
      assertThat(withoutYarn.attach(failed.id()).status().state()).isEqualTo(RunState.UNKNOWN);
    }
    assertQuotesTheRoot(
        catchThrowableOfType(RunFailedException.class, livy.attach(failed.id())::await));
  }

  @Test
  void yarnTakesOverWhenLivyHasLostABatchOrGivenUpOnIt() {
    LivyBatch batch =
        LivyBatch.builder().mainClass(Plain.class).args("wait").idempotencyKey("once").build();
    try (Gateway gateway = new Gateway(cluster());
        Livy livy = gateway.connect()) {
      LivyRun run = livy.submit(batch);
      await().atMost(PATIENCE).until(() -> run.applicationId().isPresent());

      gateway.on(
          call -> call.answer(200, call.forward().body().replace("\"starting\"", "\"dead\"")));
      assertThat(run.status().state()).isEqualTo(RunState.QUEUED);

      gateway.on(
          call ->
              call.answer(
                  call.path.startsWith("/batches?") ? 200 : 404,
                  "{\"msg\":\"Session '0' not found.\",\"total\":0,\"sessions\":[]}"));
      LivyRun again = livy.submit(batch);
      assertThat(again.id()).isEqualTo(run.id());
      assertThat(again.status().state()).isEqualTo(RunState.QUEUED);

      again.cancel();
      assertThat(run.completion())
          .succeedsWithin(PATIENCE)
          .extracting(RunStatus::state)
          .isEqualTo(RunState.CANCELLED);
      assertThat(gateway.requests).containsOnlyOnce("POST /batches");
    }
  }

  @Test
  void aCancelReachesYarnAndAnotherClientSeesIt() {
    try (Livy livy = Livy.connect(cluster());
        Livy other = Livy.connect(cluster())) {
      LivyRun run = livy.submit(LivyBatch.builder().mainClass(Plain.class).args("wait").build());

      run.cancel();

      assertThatThrownBy(other.attach(run.id())::await)
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("was cancelled");
    }
  }

  @Test
  void aJobThatThrowsBeforeItStartsSparkHasItsExceptionQuoted() {
    try (Livy livy = Livy.connect(cluster())) {
      LivyRun run =
          livy.submit(
              LivyBatch.builder().mainClass(Plain.class).args("fail", "no input for 销售").build());

      assertThat(
              catchThrowableOfType(RunFailedException.class, () -> run.await(PATIENCE))
                  .diagnosis()
                  .evidence())
          .startsWith("java.lang.IllegalStateException: no input for 销售");
    }
  }

  @Test
  @Tag("soak")
  void shipsFilesWhoseNamesHaveSpaces(@TempDir Path dir) throws IOException {
    Path rates = Files.writeString(dir.resolve("daily rates.csv"), "Zürich 销售");
    try (Livy livy = Livy.connect(cluster())) {
      LivyRun run =
          livy.submit(
              LivyBatch.builder()
                  .mainClass(Etl.class)
                  .files(rates)
                  .args("read", "daily rates.csv", "Zürich 销售")
                  .build());

      assertThat(run.await(PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
    }
  }

  @Test
  @Tag("soak")
  void namesAnUnknownQueueAndTooLargeAnExecutor() {
    try (Livy livy = Livy.connect(cluster())) {
      LivyBatch batch = LivyBatch.builder().mainClass(Etl.class).build();

      assertThatThrownBy(livy.submit(batch.toBuilder().queue("night").build())::await)
          .hasMessageContaining("no leaf queue named night");
      assertThatThrownBy(livy.submit(batch.toBuilder().executorMemory("64g").build())::await)
          .hasMessageContaining("than the 8192 MB that YARN grants");
    }
  }

  @Test
  @Tag("soak")
  void yarnsSuccessInClientModeIsNotTakenForTheDrivers() {
    try (MiniCluster client =
            MiniCluster.builder()
                .services(MiniService.YARN, MiniService.LIVY)
                .set(MiniService.LIVY, "livy.spark.deploy-mode", "client")
                .start();
        Livy livy = Livy.connect(client.config())) {
      LivyRun run = livy.submit(LivyBatch.builder().mainClass(Etl.class).args("fail").build());
      RunState whileHeld = run.completion().join().state();
      run.delete();

      assertThat(whileHeld).isEqualTo(RunState.FAILED);
      assertThatThrownBy(livy.attach(run.id())::await)
          .isInstanceOf(OutcomeUnknownException.class)
          .hasMessageContaining("client mode");
    }
  }
}
