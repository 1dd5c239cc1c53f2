package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.howdah.OutcomeUnknownException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.UnreachableException;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultyProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Faults between the client and a real ResourceManager. */
class LostReplyIT extends OnMiniYarn {
  private static final String SUBMIT = "submitApplication";

  private Yarn through(FaultyProxy proxy) {
    return Yarn.connect(
        cluster.toBuilder().yarn("localhost:" + proxy.port()).set("howdah.timeout", "2s").build());
  }

  private FaultyProxy proxy() throws IOException {
    return new FaultyProxy(
        Integer.parseInt(cluster.get("howdah.yarn").orElseThrow().split(":")[1]));
  }

  @Test
  void aLostReplyIsSettledAndWaitingOutlastsAnOutage() throws IOException {
    try (FaultyProxy proxy = proxy();
        Yarn client = through(proxy)) {
      proxy.aim(Fault.LOST_REPLY, SUBMIT);

      YarnRun run = client.submit(jobs.wordCount().build());
      proxy.down(true);
      CompletableFuture<RunStatus> end = run.completion();
      assertThatThrownBy(run::status).isInstanceOf(UnreachableException.class);
      proxy.down(false);

      assertThat(end)
          .succeedsWithin(Duration.ofMinutes(1))
          .extracting(RunStatus::state)
          .isEqualTo(RunState.SUCCEEDED);
      assertThat(proxy.strikes()).isEqualTo(1);
      assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
    }
  }

  @Test
  void aSubmitThatCannotBeSettledGivesAnIdToAttachTo() throws IOException {
    YarnJob job = jobs.wordCount().overwrite().idempotencyKey(jobs.folder).build();
    try (FaultyProxy proxy = proxy();
        Yarn client = through(proxy)) {
      proxy.aim(Fault.CRASH, SUBMIT);

      OutcomeUnknownException unknown =
          catchThrowableOfType(OutcomeUnknownException.class, () -> client.submit(job));

      assertThat(yarn.submit(job).id()).isEqualTo(unknown.runId());
      yarn.attach(unknown.runId()).await();
      assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
    }
  }
}
