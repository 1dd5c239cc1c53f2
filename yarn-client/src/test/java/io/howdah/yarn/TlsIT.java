package io.howdah.yarn;

import static io.howdah.yarn.Jobs.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("soak")
class TlsIT {

  @Test
  void readsLiveLogsFromANodeThatSpeaksOnlyTls() {
    try (MiniCluster mini = MiniCluster.start(MiniService.YARN, MiniService.TLS);
        Yarn yarn = Yarn.connect(mini.config())) {
      Jobs jobs = new Jobs(yarn);
      YarnRun run = yarn.submit(jobs.doing("print over TLS", "await " + jobs.gate).build());

      await()
          .atMost(PATIENCE)
          .until(() -> run.logs().anyMatch(line -> line.endsWith("] over TLS")));

      assertThat(run.status().state().isFinal()).isFalse();
      yarn.files().writeString(jobs.gate, "");
      run.await(PATIENCE);
    }
  }
}
