package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.howdah.OutcomeUnknownException;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultyProxy;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A real ResourceManager that goes away as it answers a submit. */
class LostReplyIT extends OnMiniYarn {
  private static final String SUBMIT = "submitApplication";

  private Yarn through(FaultyProxy proxy) {
    return Yarn.connect(
        cluster.toBuilder().yarn("localhost:" + proxy.port()).set("howdah.timeout", "2s").build());
  }

  private FaultyProxy proxy() throws IOException {
    return FaultyProxy.before(cluster.get("howdah.yarn").orElseThrow());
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
