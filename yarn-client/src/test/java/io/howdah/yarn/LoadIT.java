package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.contract.Leaks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoadIT extends OnMiniYarn {

  @Test
  @Tag("soak")
  void manyClientsAndWatchesLeaveNothing() {
    load(Leaks.MANY, 1000);
  }

  /**
   * Each client uses every connection that it has. The runs are handles on one job. While another
   * client is open, Hadoop keeps the connections of a closed one until they have been idle for a
   * time.
   */
  private void load(int cycles, int runs) {
    String id =
        yarn.submit(jobs.doing("print hello", "await " + jobs.gate).reducers(0).build()).id();
    Leaks.assertNoneAfter(
        1,
        () ->
            Leaks.watch(runs, i -> yarn.attach(id), () -> yarn.files().writeString(jobs.gate, "")));

    YarnJob refused = jobs.wordCount().queue("none").output(jobs.folder + "/never").build();
    Leaks.assertNoneAfter(
        cycles,
        () -> {
          try (Yarn client = connectWith("ipc.client.connection.maxidletime", "300")) {
            YarnRun run = client.attach(id);
            run.await();
            assertThat(run.logs()).anyMatch(line -> line.endsWith("stdout] hello"));
            assertThat(run.counters().countCounters()).isPositive();
            assertThat(client.as("alice").files().exists(jobs.output)).isTrue();
            // A whole submission, at the price of no container.
            assertThatThrownBy(() -> client.submit(refused)).hasMessageContaining("no leaf queue");
          }
        });
  }
}
