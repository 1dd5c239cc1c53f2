package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.RunFailedException;
import io.howdah.hadoop.ClusterFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipIT extends OnSpark {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCheckpointHasOneOwnerAtATime(boolean onHdfs) {
    ClusterConfig shared = onHdfs ? onHdfs() : config;
    kafka.send(topic, List.of("a"));
    try (Streaming production = Streaming.open(shared);
        Streaming ide = Streaming.open(shared)) {
      StreamRun first = submit(production);

      assertThatThrownBy(() -> submit(ide)).hasMessageContaining("a query that is running owns it");
      assertThatThrownBy(() -> ide.deleteCheckpoint("q")).hasMessageContaining("owns it");
      first.awaitCaughtUp(PATIENCE);
      first.stop();

      StreamRun second = submit(ide);
      second.awaitCaughtUp(PATIENCE);
      assertThat(second.logs()).noneMatch(line -> line.contains("Batch"));
    }
  }

  @Test
  void aDeadOwnersLeaseRunsOutAndAnOwnerThatWasReplacedStops() {
    String owners = "/user/tester/" + topic + "/q/howdah/";
    try (ClusterFiles files = ClusterFiles.connect(withHdfs);
        Streaming restart = Streaming.open(onHdfs())) {
      // What an owner that was killed leaves behind.
      files.writeString(owners + "owner.7", "version=1\nowner=etl\nlease.ms=500\n");
      StreamRun run = submit(restart);
      run.awaitCaughtUp(PATIENCE);
      assertThat(files.readString(owners + "owner.8")).contains("version=1", "lease.ms=10000");

      files.writeString(owners + "owner.9", "version=1\nowner=the successor\nlease.ms=500\n");
      kafka.send(topic, List.of("not ours"));

      assertThatThrownBy(() -> run.await(PATIENCE))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("taken over", "the successor");
      assertThat(files.exists("/user/tester/" + topic + "/q/offsets/1")).isFalse();
    }
  }

  private ClusterConfig onHdfs() {
    return withHdfs.toBuilder()
        .set("howdah.checkpoints", "/user/tester/" + topic)
        .set("howdah.timeout", "10s")
        .build();
  }

  private StreamRun submit(Streaming client) {
    return client.submit("q", client.toCallback(client.lines(topic), (batch, id) -> {}));
  }
}
