package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.example.Plain;
import io.howdah.OutcomeUnknownException;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StandaloneSparkIT extends InEveryMode {

  @BeforeAll
  void start() {
    mini =
        MiniCluster.builder()
            .services(MiniService.HDFS, MiniService.LIVY)
            .standaloneSpark()
            .start();
  }

  @Override
  void afterTheDesignsProgram(Livy livy, LivyRun deleted, LivyRun fromTheIde) {
    assertThat(deleted.status().systemState()).isEqualTo("FINISHED");
    assertThat(livy.attach(deleted.id()).await(PATIENCE).message())
        .isEqualTo(deleted.status().message())
        .contains("driver-");
    assertThat(livy.check().passed()).containsOnlyKeys("Livy", "stage", "Spark master");
  }

  @Override
  void afterAFailure(Livy livy, LivyRun failed) {
    try (Livy withoutMaster = withoutMaster()) {
      assertThatThrownBy(withoutMaster.attach(failed.id())::await)
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("set howdah.spark.web");
    }
    // Where Spark logs only warnings, Livy says "success" and nothing else.
    try (Gateway gateway = new Gateway(cluster());
        Livy quiet = gateway.connect();
        Livy quietWithoutMaster =
            Livy.connect(gateway.config().unset("howdah.spark.web").build())) {
      gateway.on(
          call ->
              call.answer(
                  200,
                  call.forward()
                      .body()
                      .replace("driver-", "")
                      .replace("ubmi", "")
                      .replace("\"running\"", "\"success\"")));
      assertQuotesTheRoot(
          catchThrowableOfType(RunFailedException.class, quiet.attach(failed.id())::await));
      assertThatThrownBy(quietWithoutMaster.attach(failed.id())::await)
          .isInstanceOf(OutcomeUnknownException.class)
          .hasMessageContaining("Set howdah.spark.web");
    }
    forget(failed);
    assertQuotesTheRoot(
        catchThrowableOfType(RunFailedException.class, livy.attach(failed.id())::await));
  }

  @Test
  void aCancelReachesTheDriverOrSaysThatItCannot() {
    try (Livy livy = Livy.connect(cluster());
        Livy withoutMaster = withoutMaster()) {
      LivyRun run = livy.submit(LivyBatch.builder().mainClass(Plain.class).args("wait").build());
      await().atMost(PATIENCE).until(() -> run.status().systemState().equals("RUNNING"));

      assertThatThrownBy(withoutMaster.attach(run.id())::cancel)
          .hasMessageContainingAll("goes on", "howdah.spark.web");
      assertThat(run.status().state()).isEqualTo(RunState.RUNNING);

      run.cancel();
      assertThat(run.status().systemState()).isEqualTo("KILLED");
      assertThat(run.status().state()).isEqualTo(RunState.CANCELLED);
      assertThat(
              Gateway.http("GET", cluster().get("howdah.spark.web").orElseThrow() + "/json/")
                  .body())
          .contains("\"activedrivers\" : [ ]");
    }
  }

  @Test
  void startsNothingWhoseOutcomeOnlyAnUnnamedMasterWouldKnow() {
    try (Livy livy = withoutMaster()) {
      LivyRun run =
          livy.submit(LivyBatch.builder().mainClass(Plain.class).args("fail", "unseen").build());

      assertThatThrownBy(() -> run.await(PATIENCE))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("Nothing was started", "set howdah.spark.web");
      assertThat(run.logs())
          .noneMatch(line -> line.contains("driver-"))
          .anyMatch(line -> line.startsWith("Running Spark using the REST"));
    }
  }

  /** Without the wait, this Spark acts as those before 3.1 do. The gateway leaves only warnings. */
  @Test
  @Tag("soak")
  void aDriverThatAnOldAndQuietSparkHandsOverIsNoSuccess() {
    try (MiniCluster own =
            MiniCluster.builder()
                .services(MiniService.LIVY)
                .standaloneSpark()
                .set(MiniService.LIVY, "livy.impersonation.enabled", "false")
                .start();
        Gateway gateway = new Gateway(own.config());
        Livy livy = Livy.connect(gateway.config().unset("howdah.spark.web").build())) {
      gateway.on(
          call ->
              call.answer(
                  200,
                  call.forward().body().replaceAll(" INFO (\\\\.|[^\"\\\\])*+", " WARN noise")));
      LivyRun run =
          livy.submit(
              LivyBatch.builder()
                  .mainClass(Plain.class)
                  .args("fail", "unseen")
                  .conf("spark.standalone.submit.waitAppCompletion", "false")
                  .build());

      assertThatThrownBy(() -> run.await(PATIENCE))
          .isInstanceOf(OutcomeUnknownException.class)
          .hasMessageContainingAll("did not log its id", "Set howdah.spark.web");
      assertThat(run.status().systemState()).isEqualTo("success");
    }
  }

  private Livy withoutMaster() {
    return Livy.connect(cluster().toBuilder().unset("howdah.spark.web").build());
  }
}
