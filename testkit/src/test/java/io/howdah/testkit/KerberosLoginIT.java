package io.howdah.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.UnreachableException;
import io.howdah.internal.security.KerberosDiagnoses;
import io.howdah.internal.security.KerberosLogin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Core's login against the testkit's KDC. */
@WithMiniCluster(MiniService.KERBEROS)
class KerberosLoginIT {
  private static final String CONF = "howdah.kerberos.conf";
  private static final String KEYTAB = "howdah.kerberos.keytab";
  private static final String CACHE = "howdah.kerberos.cache";
  private static final String PRINCIPAL = "howdah.kerberos.principal";
  private static final Duration LIMIT = Duration.ofSeconds(30);

  @TempDir Path folder;

  @Test
  void logsInTwoUsersSideBySideAndLeavesNothingBehind(MiniCluster mini) throws Exception {
    Subject subject;
    try (KerberosLogin tester = KerberosLogin.open(mini.config());
        KerberosLogin alice = KerberosLogin.open(mini.kinit("alice", Duration.ofHours(1)))) {
      assertThat(tester.principal()).isEqualTo("tester@HOWDAH.TEST");
      assertThat(alice.user()).isEqualTo("alice");
      assertThat(tester.call(() -> tokenFor("alice"))).isNotEmpty();
      assertThat(alice.call(() -> tokenFor("tester"))).isNotEmpty();
      subject = tester.subject();
    }
    assertThat(subject.getPrivateCredentials()).isEmpty();
    assertThat(System.getProperty("java.security.krb5.conf")).isNull();
    await()
        .atMost(LIMIT)
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("howdah-kerberos")));
  }

  @Test
  void renewsInTheSubjectThatALibraryHolds(ClusterConfig cluster) throws IOException {
    ClusterConfig brief =
        withConf(cluster, text -> text.replace("[realms]", "ticket_lifetime = 5s\n[realms]"));
    try (KerberosLogin login = KerberosLogin.open(brief)) {
      Subject held = login.subject();
      Instant first = endOf(held);
      assertThat(first).isBefore(Instant.now().plusSeconds(6));
      await().atMost(LIMIT).until(() -> endOf(held).isAfter(first));
    }
  }

  @Test
  void saysWhenTheCachedTicketHasRunOutAndTakesTheNextOne(MiniCluster mini) throws Exception {
    try (KerberosLogin login = KerberosLogin.open(mini.kinit("bob", Duration.ofSeconds(5)))) {
      await()
          .atMost(LIMIT)
          .untilAsserted(
              () ->
                  assertThatThrownBy(login::subject)
                      .hasMessageContainingAll("no current ticket", "run kinit"));
      mini.kinit("bob", Duration.ofHours(1));
      assertThat(login.call(() -> tokenFor("bob"))).isNotEmpty();
    }
  }

  @Test
  void hasTheKdcRenewACachedTicket(MiniCluster mini) {
    try (KerberosLogin login =
        KerberosLogin.open(mini.kinit("carol", Duration.ofSeconds(8), Duration.ofHours(1)))) {
      Subject held = login.subject();
      await().atMost(LIMIT).until(() -> endOf(held).isAfter(Instant.now().plusSeconds(10)));
    }
  }

  @Test
  void diagnosesAMissingTicket(ClusterConfig cluster) {
    assertRefused(
        cluster.toBuilder().kerberos().set(CACHE, "FILE:" + folder.resolve("none")).build(),
        "no current ticket in the ticket cache " + folder.resolve("none"),
        "run kinit");
  }

  @Test
  void diagnosesAKeytabThatIsMissingOrAnothers(ClusterConfig cluster) {
    assertRefused(
        cluster.toBuilder().set(KEYTAB, folder.resolve("none").toString()).build(),
        KEYTAB,
        "not a file that this user can read");
    assertRefused(
        cluster.toBuilder().set(PRINCIPAL, "alice@HOWDAH.TEST").build(),
        "as alice@HOWDAH.TEST",
        "holds no key for that principal");
  }

  @Test
  void diagnosesAStaleKeyAndAnUnknownPrincipal(MiniCluster mini) {
    String conf = mini.config().get(CONF).orElseThrow();
    try (MiniCluster other = MiniCluster.start(MiniService.KERBEROS)) {
      assertRefused(other.config().toBuilder().set(CONF, conf).build(), "refuses the keytab's key");
      assertRefused(
          other.config("stranger").toBuilder().set(CONF, conf).build(),
          "does not know this principal");
    }
  }

  @Test
  void diagnosesClockSkew() {
    try (MiniCluster strict =
            MiniCluster.builder()
                .kerberos()
                .set(MiniService.KERBEROS, "allowable_clockskew", "0")
                .set(MiniService.KERBEROS, "preauth_required", "false")
                .start();
        KerberosLogin login = KerberosLogin.open(strict.config())) {
      assertDiagnosed(() -> login.call(() -> tokenFor("tester")), "clock is too far");
    }
  }

  @Test
  void diagnosesAnUnknownServerAndACallWithNoLogin(ClusterConfig cluster) {
    try (KerberosLogin login = KerberosLogin.open(cluster)) {
      assertDiagnosed(() -> login.call(() -> tokenFor("nobody")), "no principal for the server");
      assertDiagnosed(() -> tokenFor("tester"), "no current Kerberos ticket");
    }
  }

  @Test
  void diagnosesASilentKdcAndAnUndescribedRealm(ClusterConfig cluster) throws IOException {
    String closed;
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closed = "localhost:" + own.getLocalPort();
    }
    ClusterConfig silent = withConf(cluster, text -> text.replaceAll("localhost:\\d+", closed));
    assertThatThrownBy(() -> KerberosLogin.open(silent))
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("the KDC does not answer");
    assertRefused(
        withConf(cluster, text -> text.substring(0, text.indexOf("[realms]"))),
        "no krb5.conf that describes the realm");
  }

  @Test
  void refusesASecondKrb5ConfWhileTheFirstIsInUse(ClusterConfig cluster) throws IOException {
    ClusterConfig second = withConf(cluster, text -> text.replace("\n", "\r\n"));
    try (KerberosLogin first = KerberosLogin.open(cluster)) {
      assertRefused(second, "A JVM has one krb5.conf", cluster.get(CONF).orElseThrow());
      assertThat(first.user()).isEqualTo("tester");
    }
    KerberosLogin.open(second).close();
  }

  @Test
  void refusesAUserWhoIsNotThePrincipal(ClusterConfig cluster) {
    assertRefused(
        cluster.toBuilder().user("alice").build(), "howdah.user is alice", "use as(user)");
  }

  private ClusterConfig withConf(ClusterConfig cluster, UnaryOperator<String> change)
      throws IOException {
    String text = Files.readString(Path.of(cluster.get(CONF).orElseThrow()), UTF_8);
    Path changed = Files.writeString(folder.resolve("krb5.conf"), change.apply(text));
    return cluster.toBuilder().set(CONF, changed.toString()).build();
  }

  private static void assertRefused(ClusterConfig config, String... words) {
    assertThatThrownBy(() -> KerberosLogin.open(config)).hasMessageContainingAll(words);
  }

  private static void assertDiagnosed(ThrowingCallable call, String cause) {
    assertThatThrownBy(call)
        .satisfies(
            e ->
                assertThat(KerberosDiagnoses.TABLE.explain("call", e)).hasMessageContaining(cause));
  }

  private static Instant endOf(Subject subject) {
    return subject
        .getPrivateCredentials(KerberosTicket.class)
        .iterator()
        .next()
        .getEndTime()
        .toInstant();
  }

  /** Asks the KDC for a ticket to the principal, as any client of a service does. */
  private static byte[] tokenFor(String principal) throws Exception {
    GSSManager gss = GSSManager.getInstance();
    return gss.createContext(
            gss.createName(principal, GSSName.NT_USER_NAME),
            new Oid("1.2.840.113554.1.2.2"),
            null,
            GSSContext.DEFAULT_LIFETIME)
        .initSecContext(new byte[0], 0, 0);
  }
}
