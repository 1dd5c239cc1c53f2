package io.howdah.streaming;

import static io.howdah.contract.PlantedSecret.MARKER;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.upper;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.UnreachableException;
import io.howdah.contract.PlantedSecret;
import io.howdah.internal.Threads;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two real brokers: one with TLS and passwords, one with Kerberos. Every test seeks the password.
 */
class SecuredKafkaIT {
  private static final String PASSWORD = MARKER + " é\"\\;,=";

  private static MiniCluster tls;
  private static MiniCluster kerberos;
  private PlantedSecret secret;

  @BeforeAll
  static void start() {
    List<MiniCluster> both =
        Threads.map(
            "start",
            2,
            List.of(
                withAccessLists()
                    .services(MiniService.TLS, MiniService.PASSWORDS)
                    .set(MiniService.PASSWORDS, "tester", PASSWORD),
                withAccessLists().kerberos()),
            MiniCluster.Builder::start);
    tls = both.get(0);
    kerberos = both.get(1);
  }

  private static MiniCluster.Builder withAccessLists() {
    return MiniCluster.builder()
        .services(MiniService.KAFKA)
        .set(
            MiniService.KAFKA,
            "authorizer.class.name",
            "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
        .set(MiniService.KAFKA, "super.users", "User:ANONYMOUS;User:tester");
  }

  @AfterAll
  static void stop() {
    tls.close();
    kerberos.close();
  }

  @BeforeEach
  void plant() {
    secret = new PlantedSecret();
  }

  @AfterEach
  void seek() {
    secret.close();
  }

  private AbstractThrowableAssert<?, Throwable> listWith(ClusterConfig.Builder config) {
    return failureOf(config, Kafka::topics);
  }

  private AbstractThrowableAssert<?, Throwable> failureOf(
      ClusterConfig.Builder config, Consumer<Kafka> call) {
    return assertThat(
        secret.inFailureOf(
            () -> {
              try (Kafka kafka = Kafka.connect(config.build())) {
                call.accept(kafka);
              }
            }));
  }

  private static ClusterConfig.Builder scram() {
    return tls.config().toBuilder();
  }

  /** Howdah's source, Spark's offsets and sink, and a DStream each make clients of their own. */
  private void streamsFlow(ClusterConfig.Builder builder, Path root) {
    ClusterConfig config = builder.set("howdah.checkpoints", root.toUri().toString()).build();
    try (Kafka kafka = Kafka.connect(config);
        Streaming streaming = Streaming.open(config)) {
      kafka.createTopic("in", 1);
      kafka.createTopic("out", 1);
      kafka.send("in", List.of("a", "b"));

      StreamRun query =
          streaming.submit(
              "upper",
              streaming.toTopic(
                  streaming.lines("in").select(upper(col("value")).as("value")), "out"));
      List<String> seen = new CopyOnWriteArrayList<>();
      JavaDStream<String> lines = streaming.dstream("in", "group", Duration.ofMillis(200));
      lines.foreachRDD(batch -> seen.addAll(batch.collect()));
      StreamRun dstream = streaming.submit(lines);
      query.awaitCaughtUp(OnKafka.PATIENCE);
      dstream.awaitCaughtUp(OnKafka.PATIENCE);

      assertThat(kafka.read("out")).extracting(ConsumerRecord::value).containsExactly("A", "B");
      assertThat(seen).containsExactly("a", "b");
      secret.inText(
          "the runs",
          List.of(query.status(), query.logs().toList(), dstream.logs().toList(), kafka.check()));
      secret.inText("Spark's settings", streaming.spark().conf().getAll());
      streaming
          .spark()
          .sparkContext()
          .hadoopConfiguration()
          .forEach(each -> secret.inText("Hadoop's settings", each));
      assertThat(secret.inProcessArguments()).isPositive();
    }
    assertThat(secret.inFiles(root)).isPositive();
    assertThat(secret.debugLines()).isPositive();
  }

  @Test
  void streamsFlowWithTlsAClientCertificateAndScram(@TempDir Path root, @TempDir Path stores)
      throws Exception {
    char[] old = tls.config().get("howdah.tls.keystore.password").orElseThrow().toCharArray();
    KeyStore store =
        KeyStore.getInstance(
            Path.of(tls.config().get("howdah.tls.keystore").orElseThrow()).toFile(), old);
    store.setKeyEntry(
        "tester",
        store.getKey("tester", old),
        MARKER.toCharArray(),
        store.getCertificateChain("tester"));
    Path planted = stores.resolve("client.p12");
    try (OutputStream out = Files.newOutputStream(planted)) {
      store.store(out, MARKER.toCharArray());
    }

    streamsFlow(
        scram()
            .unset("kafka.security.protocol")
            .set("howdah.tls.keystore", planted.toString())
            .set("howdah.tls.keystore.password", MARKER),
        root);
  }

  @Test
  void streamsFlowWithKerberos(@TempDir Path root) {
    streamsFlow(kerberos.config().toBuilder(), root);
  }

  @Test
  void plainWorksAndSoDoesAUsersOwnJaasLine() {
    ClusterConfig plain =
        scram()
            .set("kafka.sasl.mechanism", "PLAIN")
            .user("other")
            .set("howdah.kafka.user", "tester")
            .build();
    ClusterConfig own =
        plain.toBuilder()
            .set("howdah.kafka.password", "unused")
            .set(
                "kafka.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=tester password='%s';"
                    .formatted(PASSWORD.replace("\\", "\\\\")))
            .build();

    for (ClusterConfig config : List.of(plain, own)) {
      try (Kafka kafka = Kafka.connect(config)) {
        assertThat(kafka.check().failed()).isEmpty();
      }
    }
  }

  @Test
  void twoKerberosIdentitiesAreEachThemselves() {
    try (Kafka tester = Kafka.connect(kerberos.config());
        Kafka bob = Kafka.connect(kerberos.kinit("bob", Duration.ofHours(1)))) {
      tester.createTopic("testers", 1);

      assertThat(secret.inFailureOf(() -> bob.read("testers")))
          .hasMessageContainingAll("access lists", "kafka-acls");
      assertThat(tester.read("testers")).isEmpty();
    }
  }

  @Test
  void eachFailedLoginNamesItsFix() {
    for (String mechanism : List.of("PLAIN", "SCRAM-SHA-512")) {
      listWith(scram().set("howdah.kafka.password", MARKER).set("kafka.sasl.mechanism", mechanism))
          .hasMessageContainingAll("refuses the user or the password", "howdah.kafka.password");
    }
    listWith(scram().set("kafka.sasl.mechanism", "SCRAM-SHA-256"))
        .hasMessageContainingAll("does not take SCRAM-SHA-256", "SCRAM-SHA-512");
    listWith(scram().unset("howdah.kafka.password"))
        .hasMessageContainingAll("SASL needs a login", "howdah.kafka.password");
    listWith(scram().set("kafka.sasl.jaas.config", "Module required password=" + MARKER))
        .hasMessageContaining("cannot be parsed");
    listWith(kerberos.config().toBuilder().set("howdah.kerberos.principal", "nobody@HOWDAH.TEST"))
        .hasMessageContaining("holds no key for that principal");
    listWith(
            kerberos.config().toBuilder()
                .set("kafka.sasl.kerberos.service.name", "other")
                .set("howdah.timeout", "1s"))
        .hasMessageContaining("no principal for the server");
  }

  @Test
  void aReadFailsWithTheSameFixesThoughItHasNoAdminClient() {
    Consumer<Kafka> read = kafka -> kafka.read("any");
    failureOf(scram().set("howdah.kafka.password", MARKER), read)
        .hasMessageContaining("refuses the user or the password");
    failureOf(scram().set("kafka.security.protocol", "PLAINTEXT"), read)
        .hasMessageContaining("listens for TLS");
  }

  @Test
  void eachFailedHandshakeNamesItsFix() {
    String broker = tls.config().get("howdah.kafka").orElseThrow();

    listWith(scram().unset("howdah.tls.truststore"))
        .hasMessageContainingAll("not trusted", "howdah.tls.truststore");
    listWith(scram().kafka(broker.replace("localhost", "127.0.0.1")))
        .hasMessageContaining("for another host name");
    listWith(scram().unset("howdah.tls.keystore"))
        .hasMessageContainingAll("client certificate", "howdah.tls.keystore");
  }

  @Test
  void aClientThatSpeaksAnotherProtocolIsToldTheListeners() {
    listWith(scram().set("kafka.security.protocol", "PLAINTEXT").set("howdah.timeout", "1m"))
        .isNotInstanceOf(UnreachableException.class)
        .hasMessageContainingAll("listens for TLS", "kafka.security.protocol=SSL");
    listWith(
            kerberos.config().toBuilder()
                .unset("kafka.security.protocol")
                .set("howdah.timeout", "1m"))
        .hasMessageContainingAll("listens for SASL_PLAINTEXT", "[GSSAPI]");
    listWith(
            kerberos.config().toBuilder()
                .set("kafka.security.protocol", "SSL")
                .set("howdah.timeout", "3s"))
        .hasMessageContainingAll("listens for SASL_PLAINTEXT", "speaks SSL");
  }
}
