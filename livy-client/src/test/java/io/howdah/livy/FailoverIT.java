package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.Plain;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Livy on a cluster with two NameNodes and two ResourceManagers, known only by its site files. */
@Tag("soak")
class FailoverIT {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  @Test
  void theStageAndYarnsWordFollowAFailover() {
    try (MiniCluster mini =
            MiniCluster.builder()
                .services(MiniService.YARN, MiniService.LIVY)
                .highlyAvailable()
                .start();
        Livy livy = Livy.connect(mini.config())) {
      LivyRun run = livy.submit(LivyBatch.builder().mainClass(Plain.class).args("wait").build());
      await().atMost(PATIENCE).until(() -> run.applicationId().isPresent());
      // From here on, only YARN knows the batch.
      mini.restart(MiniService.LIVY);
      CompletableFuture<RunStatus> end = run.completion();

      for (MiniService service : List.of(MiniService.HDFS, MiniService.YARN)) {
        CompletableFuture<Void> failover = CompletableFuture.runAsync(() -> mini.restart(service));
        await()
            .atMost(PATIENCE)
            .pollInterval(Duration.ofMillis(10))
            .until(
                () -> {
                  assertThat(livy.check().failed()).isEmpty();
                  assertThat(run.status().state().isFinal()).isFalse();
                  return failover.isDone();
                });
        failover.join();
      }

      try (Livy other = Livy.connect(mini.config())) {
        assertThat(other.check().passed()).containsOnlyKeys("Livy", "stage", "ResourceManager");
        other.attach(run.id()).cancel();
      }
      assertThat(end)
          .succeedsWithin(PATIENCE)
          .extracting(RunStatus::state)
          .isEqualTo(RunState.CANCELLED);
    }
  }
}
