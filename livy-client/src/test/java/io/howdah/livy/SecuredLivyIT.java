package io.howdah.livy;

import static io.howdah.contract.PlantedSecret.MARKER;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.Plain;
import com.example.ShowConfig;
import io.howdah.ClusterConfig;
import io.howdah.OutcomeUnknownException;
import io.howdah.UnreachableException;
import io.howdah.contract.ForwardProxy;
import io.howdah.contract.PlantedSecret;
import io.howdah.contract.TlsGateway;
import io.howdah.internal.security.Tls;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.internal.Certificates;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Livy with TLS and LDAP. Every test seeks the planted password. */
class SecuredLivyIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String PASSWORD = MARKER + " é:\"\\";
  private static final LivyBatch QUICK =
      LivyBatch.builder().mainClass(Plain.class).args("done").build();

  private static MiniCluster mini;
  private static Certificates gatewayStores;
  private PlantedSecret secret;

  @BeforeAll
  static void start(@TempDir Path folder) {
    mini =
        MiniCluster.builder()
            .services(MiniService.LIVY)
            .services(MiniService.TLS, MiniService.PASSWORDS)
            .set(MiniService.PASSWORDS, "tester", PASSWORD)
            .set(MiniService.PASSWORDS, "mallory", MARKER)
            .set(MiniService.LIVY, "livy.server.access-control.enabled", "true")
            .set(MiniService.LIVY, "livy.server.access-control.allowed-users", "tester")
            .start();
    gatewayStores = Certificates.create(folder, MARKER);
  }

  @AfterAll
  static void stop() {
    mini.close();
  }

  @BeforeEach
  void plant() {
    secret = new PlantedSecret();
  }

  @AfterEach
  void seek() {
    secret.close();
  }

  private static ClusterConfig.Builder config() {
    return mini.config().toBuilder();
  }

  private static String url() {
    return mini.config().get("howdah.livy").orElseThrow();
  }

  private AbstractThrowableAssert<?, Throwable> submitWith(ClusterConfig.Builder config) {
    return assertThat(
            secret.inFailureOf(
                () -> {
                  try (Livy livy = Livy.connect(config.build())) {
                    livy.submit(QUICK);
                  }
                }))
        .isNotInstanceOf(OutcomeUnknownException.class);
  }

  private static TlsGateway gateway(Path keystore) throws IOException {
    return new TlsGateway(own(keystore), mini.config(), url());
  }

  private static ClusterConfig own(Path keystore) {
    return gatewayStores
        .describeTo(ClusterConfig.builder())
        .set("howdah.tls.keystore", keystore.toString())
        .build();
  }

  private static ClusterConfig.Builder through(TlsGateway gateway) {
    return gatewayStores.describeTo(config()).livy(gateway.url()).unset("howdah.livy.password");
  }

  @Test
  void runsABatchThroughAProxyAndShipsNoSecret() throws IOException {
    try (ForwardProxy proxy = new ForwardProxy("tester", MARKER)) {
      ClusterConfig config =
          config()
              .set("howdah.proxy", proxy.url())
              .set("howdah.proxy.password", MARKER)
              .set("howdah.azkaban.password", MARKER)
              .set("howdah.webhdfs.token", MARKER)
              .set("kafka.sasl.jaas.config", "Module required password=\"" + MARKER + "\";")
              .set("spark.hadoop.fs.s3a.secret.key", MARKER)
              .set("spark.sql.url", "jdbc:postgresql://db/x?password=" + MARKER)
              .build();
      try (Livy livy = Livy.connect(config)) {
        LivyRun run = livy.submit(LivyBatch.builder().mainClass(ShowConfig.class).build());
        assertThat(secret.inProcessArguments()).isPositive();
        run.await(PATIENCE);

        assertThat(run.owner()).hasValue("tester");
        List<String> log = run.logs().toList();
        assertThat(log)
            .contains("config howdah.livy=" + url())
            .noneMatch(line -> line.matches("config howdah\\.(tls|proxy).*"));
        secret.inText("the run", List.of(log, run, run.status(), livy.check(), config));
      }
      assertThat(proxy.requests())
          .isNotEmpty()
          .allMatch(head -> head.startsWith("CONNECT ") && !head.contains("\nAuthorization"));
      Path stage = Path.of(URI.create(config.get("howdah.livy.stage").orElseThrow()));
      assertThat(secret.inFiles(stage)).isPositive();
      assertThat(secret.inFiles(mini.logDirectory())).isPositive();
      assertThat(Files.getPosixFilePermissions(stage.resolve("tester/livy")))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      assertThat(secret.debugLines()).isPositive();
    }
  }

  @Test
  void aProxysRefusalsAreToldFromLivys() throws IOException {
    try (ForwardProxy proxy = new ForwardProxy("tester", MARKER)) {
      ClusterConfig.Builder config = config().set("howdah.proxy", proxy.url());
      submitWith(config).hasMessageContainingAll("HTTP 407", "howdah.proxy.password");
      proxy.forbid();
      submitWith(config.set("howdah.proxy.password", MARKER))
          .hasMessageContainingAll("will not connect", "howdah.proxy.bypass");
    }
  }

  @Test
  void aMissingLoginAWrongOneAndAUserWithoutRightsEachNameTheirFix() {
    submitWith(config().unset("howdah.livy.password"))
        .hasMessageContainingAll("demands a login", "HTTP 401", "howdah.livy.password");
    submitWith(config().set("howdah.livy.password", MARKER))
        .hasMessageContainingAll("refuses the password", "howdah.livy.password");
    submitWith(mini.config("mallory").toBuilder())
        .hasMessageContainingAll("does not let mallory", "HTTP 403", "access-control");
  }

  @Test
  void anUntrustedCertificateAndAWrongNameAreNoOutage() {
    submitWith(config().unset("howdah.tls.truststore"))
        .isNotInstanceOf(UnreachableException.class)
        .hasMessageContainingAll("not trusted", "howdah.tls.truststore");
    submitWith(gatewayStores.describeTo(config())).hasMessageContaining("not trusted");
    submitWith(config().livy(url().replace("localhost", "127.0.0.1")))
        .isNotInstanceOf(UnreachableException.class)
        .hasMessageContaining("for another host name");
  }

  @Test
  void aPlainClientIsToldOfTls() {
    submitWith(config().unset("howdah.livy.password").livy(url().replace("https", "http")))
        .hasMessageContaining("begin its URL with https://");
  }

  @Test
  void anExpiredCertificateIsNamed(@TempDir Path folder) throws Exception {
    // The JDK does not check the dates of a certificate that is itself trusted.
    Path authority = Certificates.selfSign(folder.resolve("ca.p12"), "ca", MARKER, "-ext", "bc:c");
    Path old = Files.copy(authority, folder.resolve("old.p12"));
    Certificates.selfSign(
        old, "localhost", MARKER, "-signer", "ca", "-startdate", "-3d", "-validity", "1");
    KeyStore store = KeyStore.getInstance(old.toFile(), MARKER.toCharArray());
    store.deleteEntry("ca");
    try (OutputStream out = Files.newOutputStream(old)) {
      store.store(out, MARKER.toCharArray());
    }

    try (TlsGateway gateway = gateway(old)) {
      submitWith(through(gateway).set("howdah.tls.truststore", authority.toString()))
          .hasMessageContaining("not valid at this time");
    }
  }

  @Test
  void trustsAPemFileAsWindowsSavesIt(@TempDir Path folder) throws IOException {
    String pem = new Tls(mini.config()).trustedAsPem().orElseThrow().replaceAll("\r?\n", " \r\n");
    Path file = Files.writeString(folder.resolve("our ca.crt"), "\uFEFF# Ours\r\n" + pem + "\r\n");

    try (Livy livy =
        Livy.connect(
            config()
                .set("howdah.tls.truststore", file.toString())
                .unset("howdah.tls.truststore.password")
                .build())) {
      assertThat(livy.check().failed()).isEmpty();
    }
  }

  @Test
  void badStoresAreRefusedTogetherAtConnect(@TempDir Path folder) throws IOException {
    String pem =
        Files.writeString(folder.resolve("key.pem"), "-----BEGIN PRIVATE KEY-----\n").toString();

    submitWith(
            config()
                .set("howdah.tls.truststore.password", MARKER)
                .set("howdah.tls.keystore", "nowhere.p12"))
        .hasMessageContainingAll(
            "howdah.tls.truststore.password does not open", "nowhere.p12, which is not a file");
    submitWith(config().unset("howdah.tls.truststore.password").set("howdah.tls.keystore", pem))
        .hasMessageContainingAll("shows no certificate", "openssl pkcs12");
    submitWith(
            gatewayStores
                .describeTo(config())
                .set("howdah.tls.truststore", pem)
                .set("howdah.tls.keystore", gatewayStores.trust().toString()))
        .hasMessageContainingAll("not in a format", "holds no private key");
  }

  @Test
  void showsAClientCertificateAndFollowsATokenThatRotates() throws IOException {
    AtomicReference<String> current = new AtomicReference<>(MARKER + 1);
    try (TlsGateway gateway = gateway(gatewayStores.server())) {
      gateway.demand("Bearer " + current.get());
      // It rotates between the supplier's answer and the request.
      Supplier<String> tokens = () -> current.getAndSet(MARKER + 2);
      ClusterConfig cluster = through(gateway).build();
      ClusterConfig config = cluster.toBuilder().secret("howdah.livy.token", tokens).build();
      try (Livy livy = Livy.connect(config)) {
        livy.batches();
        gateway.demand("Bearer " + MARKER + 2);
        livy.batches();
        assertThat(gateway.connections()).isOne();

        current.set("expired");
        livy.batches();

        gateway.demand("Bearer " + MARKER + 3);
        assertThat(secret.inFailureOf(() -> livy.submit(QUICK)))
            .isNotInstanceOf(OutcomeUnknownException.class)
            .hasMessageContainingAll("refuses the token", "howdah.livy.token");
      }
      submitWith(through(gateway).unset("howdah.tls.keystore"))
          .hasMessageContainingAll("client certificate", "howdah.tls.keystore");
    }
  }

  @Test
  void aRedirectFromTlsToPlainHttpIsRefused() throws IOException {
    try (Gateway nameNode = new Gateway();
        Gateway dataNode = new Gateway();
        TlsGateway gateway =
            new TlsGateway(own(gatewayStores.server()), mini.config(), nameNode.url())) {
      nameNode.on(
          call -> {
            call.exchange
                .getResponseHeaders()
                .set("Location", dataNode.url() + "/?delegation=" + MARKER);
            call.answer(307, "");
          });
      ClusterConfig config =
          gatewayStores
              .describeTo(config())
              .set("howdah.webhdfs", gateway.url())
              .unset("howdah.livy.stage")
              .build();

      try (Livy livy = Livy.connect(config)) {
        secret.inText("the report", livy.check());
        assertThat(livy.check().failed().get("stage")).asString().contains("from TLS to the plain");
      }
      assertThat(dataNode.requests).isEmpty();
    }
  }

  @Test
  void aTokenDoesNotFollowARedirect() {
    try (Gateway standby = new Gateway();
        Gateway active = new Gateway()) {
      List<String> seen = new CopyOnWriteArrayList<>();
      standby.on(
          call -> {
            seen.add("standby " + call.exchange.getRequestHeaders().containsKey("Authorization"));
            call.exchange.getResponseHeaders().set("Location", active.url() + call.path);
            call.answer(
                call.path.contains("/info") ? 200 : 307,
                "{\"clusterInfo\":{\"haState\":\"STANDBY\"}}");
          });
      active.on(
          call -> {
            seen.add("active " + call.exchange.getRequestHeaders().containsKey("Authorization"));
            call.answer(200, "{}");
          });

      try (Livy livy =
          Livy.connect(
              config()
                  .set("howdah.yarn.web", standby.url())
                  .set("howdah.yarn.web.token", MARKER)
                  .build())) {
        assertThat(livy.check().failed()).isEmpty();
        assertThat(seen).containsOnly("standby true", "active false");
      }
    }
  }
}
