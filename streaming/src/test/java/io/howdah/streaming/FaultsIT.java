package io.howdah.streaming;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultyProxy;
import io.howdah.contract.Interrupts;
import io.howdah.contract.Leaks;
import io.howdah.contract.Storm;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real broker, under faults and under load. */
class FaultsIT extends OnKafka {
  private FaultyProxy proxy;
  private ClusterConfig.Builder proxied;

  @BeforeEach
  void interpose() throws IOException {
    String broker = config.get("howdah.kafka").orElseThrow();
    proxy = FaultyProxy.before(broker);
    proxy.rewriting(advertised(FaultyProxy.portOf(broker)), advertised(proxy.port()));
    proxied = config.toBuilder().kafka("localhost:" + proxy.port());
  }

  @AfterEach
  void closeProxy() throws IOException {
    proxy.close();
  }

  private static String advertised(int port) {
    return "localhost" + new String(ByteBuffer.allocate(4).putInt(port).array(), ISO_8859_1);
  }

  /** Kafka's admin client sits out a whole call if its handshake stalls, so calls are repeated. */
  @Test
  @Tag("soak")
  void manyFaultsAndRestartsLoseAndDoubleNoRecord(MiniCluster mini) {
    ClusterConfig behind =
        proxied
            .set("howdah.timeout", "5s")
            .set("kafka.request.timeout.ms", "1500")
            .set("kafka.delivery.timeout.ms", "60000")
            .set("kafka.max.block.ms", "60000")
            .build();
    Storm storm = new Storm().at(proxy, 3, 20);
    Map<Long, List<String>> batches = new ConcurrentHashMap<>();
    List<String> sent = new ArrayList<>();
    try (Kafka client = Kafka.connect(behind);
        Streaming streaming = Streaming.open(behind)) {
      StreamRun run =
          streaming.submit(
              "all",
              streaming.toCallback(
                  streaming.lines(topic), (batch, id) -> batches.put(id, batch.collectAsList())));
      storm.rage(
          40,
          round -> {
            Fault fault = Fault.OF_TCP.get((round + 1) % Fault.OF_TCP.size());
            for (ApiKeys call :
                List.of(ApiKeys.CREATE_TOPICS, ApiKeys.PRODUCE, ApiKeys.DELETE_TOPICS)) {
              // A request starts with its length, and then the number of its call.
              proxy.aim(fault, request -> request.startsWith("\0" + (char) call.id, 4));
            }
            List<String> values = numbers(sent.size(), sent.size() + 200);
            String other = topic + "-" + round;
            Storm.outlast(
                () -> kafka.topics().contains(other) || done(() -> client.createTopic(other, 1)));
            Storm.outlast(() -> done(() -> client.send(topic, values)));
            sent.addAll(values);
            if (round % 3 == 1) {
              storm.restart(() -> mini.restart(MiniService.KAFKA));
            }
            assertThat(Storm.outlast(() -> client.read(topic)))
                .extracting(ConsumerRecord::value)
                .containsExactlyInAnyOrderElementsOf(sent);
            Storm.outlast(
                () -> !kafka.topics().contains(other) || done(() -> client.deleteTopic(other)));
            run.awaitCaughtUp(PATIENCE);
            assertThat(batches.values().stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(sent);
          });
    }
  }

  private static boolean done(Runnable call) {
    call.run();
    return true;
  }

  @Test
  void anInterruptEndsEachCallToASilentBroker() {
    ClusterConfig patient = proxied.set("howdah.timeout", "10m").build();
    try (Kafka client = Kafka.connect(patient);
        Streaming streaming = Streaming.open(patient)) {
      StreamRun run = streaming.submit("all", streaming.lines(topic).writeStream().format("noop"));
      client.send(topic, List.of("a"));
      proxy.freeze();
      try {
        Interrupts.endEach(
            Map.of(
                "awaitCaughtUp", () -> run.awaitCaughtUp(PATIENCE),
                "awaitRecords", () -> client.awaitRecords(topic, 9, PATIENCE),
                "check", client::check,
                "createTopic", () -> client.createTopic("never", 1),
                "lines", () -> streaming.lines(topic),
                "read", () -> client.read(topic),
                "send", () -> client.send(topic, List.of("b"))));
      } finally {
        proxy.thaw();
      }
    }
  }

  @Test
  void aFewClientsLeaveNothing() {
    cycleKafka(Leaks.FEW);
    cycleStreaming(Leaks.FEW);
  }

  @Test
  @Tag("soak")
  void manyKafkaClientsLeaveNothing() {
    cycleKafka(Leaks.MANY);
  }

  @Test
  @Tag("soak")
  void manyStreamingClientsLeaveNothing() {
    cycleStreaming(Leaks.MANY);
  }

  private void cycleKafka(int cycles) {
    Leaks.assertNoneAfter(
        cycles,
        () -> {
          try (Kafka client = Kafka.connect(config)) {
            client.send(topic, List.of("a"));
            assertThat(client.read(topic)).isNotEmpty();
          }
        });
  }

  /** Each starts and stops Spark, and runs one batch. */
  private void cycleStreaming(int cycles) {
    Leaks.assertNoneAfter(
        cycles,
        () -> {
          kafka.send(topic, List.of("a"));
          try (Streaming streaming = Streaming.open(config)) {
            streaming
                .submit("cycle", streaming.lines(topic).writeStream().format("noop"))
                .awaitCaughtUp(PATIENCE);
          }
        });
  }
}
