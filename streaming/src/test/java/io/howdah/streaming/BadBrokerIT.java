package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.RunFailedException;
import io.howdah.RunTimeoutException;
import io.howdah.UnreachableException;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.junit.jupiter.api.Test;

class BadBrokerIT {
  @Test
  void aMissingAddressNamesItsKey() {
    ClusterConfig empty = ClusterConfig.builder().build();

    assertThatThrownBy(() -> Kafka.connect(empty)).hasMessageContaining("howdah.kafka is not set");
    assertThatThrownBy(() -> Streaming.open(empty)).hasMessageContaining("howdah.kafka is not set");
  }

  @Test
  void aSettingThatKafkaRefusesNamesItsKey() throws IOException {
    ClusterConfig config = quick(closedPort()).set("kafka.security.protocol", "TLS").build();

    try (Kafka kafka = Kafka.connect(config)) {
      assertThatThrownBy(kafka::topics).hasMessageContaining("kafka.security.protocol");
    }
  }

  @Test
  void aPortThatIsNotKafkasIsToldFromADeadBroker() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Kafka kafka = Kafka.connect(quick("localhost:" + silent.getLocalPort()).build())) {
      var read = CompletableFuture.runAsync(() -> kafka.read("orders"));
      assertThat(kafka.check().failed().get("Kafka").cause())
          .contains("takes connections, but Kafka did not answer");
      assertThatThrownBy(read::join)
          .hasCauseInstanceOf(UnreachableException.class)
          .hasMessageContaining("takes connections, but Kafka did not answer");
    }
  }

  @Test
  void anAdvertisedAddressThatLeadsNowhereIsNamed() throws IOException {
    String nowhere = closedPort();
    try (MiniCluster mini =
            MiniCluster.builder()
                .services(MiniService.KAFKA)
                .set(MiniService.KAFKA, "advertised.listeners", "PLAINTEXT://" + nowhere)
                .start();
        Kafka kafka =
            Kafka.connect(mini.config().toBuilder().set("howdah.timeout", "4s").build())) {
      assertThatThrownBy(() -> kafka.createTopic("orders", 1))
          .isInstanceOf(UnreachableException.class)
          .hasMessageContainingAll("sends its clients on to " + nowhere, "advertised.listeners");
    }
  }

  @Test
  void aBrokerThatGoesDownFailsRunsAndCallsWithItsAddress() {
    MiniCluster mini = MiniCluster.start(MiniService.KAFKA);
    String address = mini.config().get("howdah.kafka").orElseThrow();
    ClusterConfig config =
        quick(address).set("howdah.timeout", "3s").set("howdah.outage.limit", "1s").build();
    try (mini;
        Kafka patient = Kafka.connect(mini.config());
        Kafka kafka = Kafka.connect(config);
        Streaming streaming = Streaming.open(config)) {
      patient.createTopic("orders", 1);
      patient.send("orders", List.of("a"));
      StreamRun query =
          streaming.submit("query", streaming.lines("orders").writeStream().format("noop"));
      query.awaitCaughtUp(OnKafka.PATIENCE);
      JavaDStream<String> lines = streaming.dstream("orders", "group", Duration.ofMillis(100));
      lines.foreachRDD(batch -> batch.count());
      StreamRun dstream = streaming.submit(lines);
      kafka.send("orders", List.of("b"));

      mini.close();

      assertThatThrownBy(() -> query.awaitCaughtUp(Duration.ofMillis(50)))
          .isInstanceOf(RunTimeoutException.class);
      assertThatThrownBy(() -> kafka.send("orders", List.of("c")))
          .isInstanceOf(UnreachableException.class)
          .hasMessageContainingAll("0 of the first 1", "nothing answers at " + address);
      assertThatThrownBy(() -> streaming.lines("orders"))
          .isInstanceOf(UnreachableException.class)
          .hasMessageContaining("nothing answers at " + address);
      for (StreamRun run : List.of(query, dstream)) {
        assertThatThrownBy(() -> run.await(OnKafka.PATIENCE))
            .isInstanceOf(RunFailedException.class)
            .hasMessageContaining("nothing answers at " + address);
      }
    }
  }

  private static ClusterConfig.Builder quick(String address) {
    return ClusterConfig.builder().kafka(address).set("howdah.timeout", "1s");
  }

  private static String closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "localhost:" + socket.getLocalPort();
    }
  }
}
