package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("soak")
class TlsIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @Test
  void readsLiveLogsFromANodeThatSpeaksOnlyTls() {
    try (MiniCluster mini = MiniCluster.start(MiniService.YARN, MiniService.TLS);
        Yarn yarn = Yarn.connect(mini.config())) {
      Jobs jobs = new Jobs(yarn);
      YarnRun run =
          yarn.submit(jobs.doing("print over TLS", "await " + jobs.folder + "/go").build());

      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> run.logs().anyMatch(line -> line.endsWith("] over TLS")));

      assertThat(run.status().state().isFinal()).isFalse();
      yarn.files().writeString(jobs.folder + "/go", "");
      run.await(PATIENCE);
    }
  }
}
