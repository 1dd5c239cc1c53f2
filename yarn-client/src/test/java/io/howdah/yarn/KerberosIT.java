package io.howdah.yarn;

import static io.howdah.yarn.Jobs.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.security.KerberosLogin;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.RunAssert;
import io.howdah.testkit.WithMiniCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.Grep;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * HDFS and YARN that demand Kerberos, for clients that have no site files unless a test says so.
 */
@WithMiniCluster({MiniService.YARN, MiniService.KERBEROS})
class KerberosIT {
  private static final String CONF = "howdah.kerberos.conf";
  private static final String PRINCIPAL = "howdah.kerberos.principal";
  private static final String KEYTAB = "howdah.kerberos.keytab";
  private static final String MODE = "hadoop.security.authentication";
  private static final String RM_PRINCIPAL = "yarn.resourcemanager.principal";

  @TempDir Path folder;

  @AfterEach
  void leavesTheJvmAsItWas() throws IOException {
    assertThat(UserGroupInformation.isSecurityEnabled()).isFalse();
    assertThat(UserGroupInformation.getLoginUser().hasKerberosCredentials()).isFalse();
    assertThat(System.getProperty("java.security.krb5.conf")).isNull();
  }

  @Test
  void aKeytabATicketCacheAndAProxyUserRunJobsSideBySide(MiniCluster mini) throws IOException {
    UserGroupInformation callers = UserGroupInformation.getLoginUser();
    try (Yarn tester = Yarn.connect(mini.config());
        Yarn bob = Yarn.connect(mini.kinit("bob", Duration.ofHours(1)))) {
      Jobs bobs = new Jobs(bob);
      bob.files().createDirectories("/jobs");
      bob.files().fileSystem().setPermission(path("/jobs"), new FsPermission((short) 01777));
      YarnRun counting = bob.submit(bobs.wordCount().overwrite().build());
      Yarn alice = tester.as("alice");
      Jobs alices = new Jobs(alice);
      YarnRun waiting =
          alice.submit(
              alices
                  .doing("count seen", "print hello", "await " + alices.gate, "user")
                  .set("mapreduce.task.progress-report.interval", "200")
                  .build());

      await()
          .atMost(PATIENCE)
          .until(() -> waiting.counters().findCounter("test", "seen").getValue() == 1);
      await()
          .atMost(PATIENCE)
          .untilAsserted(() -> RunAssert.assertThat(waiting).hasLogged("hello"));
      alice.files().writeString(alices.gate, "");

      RunAssert.assertThat(waiting).succeeds();
      RunAssert.assertThat(counting).succeeds();
      assertThat(alices.result()).contains("user\talice");
      assertThat(bobs.result()).isEqualTo(Jobs.COUNTS);
      assertThat(bob.files().list(bobs.output))
          .extracting(FileStatus::getOwner)
          .containsOnly("bob");
      assertThat(Jobs.ranInOneJvm(counting)).isTrue();

      assertThatThrownBy(() -> tester.files().list("/user/bob/.howdah"))
          .hasMessageContaining("does not give the user tester");
      assertThatThrownBy(() -> bob.as("alice").files().list("/"))
          .hasMessageContaining("does not let bob act for alice");
      assertThat(UserGroupInformation.getLoginUser()).isSameAs(callers);
    }
  }

  @Test
  @Tag("soak")
  void outlivesItsFirstTicket(ClusterConfig cluster) throws IOException {
    String conf = Files.readString(Path.of(cluster.get(CONF).orElseThrow()));
    Path brief =
        Files.writeString(
            folder.resolve("krb5.conf"),
            conf.replace("[realms]", "ticket_lifetime = 8s\n[realms]"));
    try (Yarn yarn = Yarn.connect(with(cluster, CONF, brief))) {
      Instant expiry = Instant.now().plusSeconds(9);
      await().atMost(PATIENCE).until(() -> Instant.now().isAfter(expiry));

      // No server has been called yet, so each needs a ticket that the first could not give.
      assertThat(yarn.check().failed()).isEmpty();
    }
  }

  @Test
  void diagnosesAKrb5ConfWithNoDefaultRealm(ClusterConfig cluster) throws IOException {
    String conf = Files.readString(Path.of(cluster.get(CONF).orElseThrow()));
    Path without =
        Files.writeString(folder.resolve("krb5.conf"), conf.replaceAll("default_realm.*", ""));

    assertThatThrownBy(() -> Yarn.connect(with(cluster, CONF, without)))
        .hasMessageContaining("needs a default_realm");
  }

  @Test
  void takesTheModeAndTheNamesFromSiteFiles(MiniCluster mini) throws IOException {
    Files.writeString(
        folder.resolve("core-site.xml"),
        """
        <configuration>
          <property><name>hadoop.security.authentication</name><value> Kerberos </value></property>
          <property><name>hadoop.security.auth_to_local</name>
            <value>RULE:[2:$1](livy)s/.+/%s/</value></property>
        </configuration>
        """
            .formatted(mini.superuser()));
    ClusterConfig mapped = with(mini.config("livy/localhost"), "howdah.site", folder);
    try (ClusterFiles files = ClusterFiles.connect(mapped)) {
      assertThat(files.fileSystem().getHomeDirectory().getName()).isEqualTo(mini.superuser());
      assertThat(files.exists("/")).isTrue();
    }
    assertThatThrownBy(() -> ClusterFiles.connect(mapped.toBuilder().user("alice").build()))
        .hasMessageContaining("howdah.user is alice, but the Kerberos login is livy/localhost@");
    assertThat(KerberosLogin.isAskedFor(withoutLogin(mapped))).isTrue();
    assertThat(KerberosLogin.isAskedFor(with(withoutLogin(mapped), MODE, "simple"))).isFalse();
  }

  @Test
  void borrowsTheLoginOfAnApplicationThatHasMadeItsOwn(MiniCluster mini) throws IOException {
    ClusterConfig carol = mini.config("carol");
    Configuration own = new Configuration();
    own.set(MODE, "kerberos");
    try (KerberosLogin forItsKrb5Conf = KerberosLogin.open(carol)) {
      UserGroupInformation.setConfiguration(own);
      UserGroupInformation.loginUserFromKeytab(
          forItsKrb5Conf.principal(), carol.get(KEYTAB).orElseThrow());
      try (ClusterFiles borrowing =
              ClusterFiles.connect(with(withoutLogin(carol), MODE, "kerberos"));
          ClusterFiles tester = ClusterFiles.connect(mini.config())) {
        assertThat(ownerOfANewFile(borrowing)).isEqualTo("carol");
        assertThat(ownerOfANewFile(tester)).isEqualTo("tester");
      }
      assertThat(UserGroupInformation.isSecurityEnabled()).isTrue();
      assertThat(UserGroupInformation.getLoginUser().getShortUserName()).isEqualTo("carol");
      assertThatThrownBy(() -> ClusterFiles.connect(ClusterConfig.local(folder)))
          .hasMessageContaining("the application has turned on Kerberos");
    } finally {
      UserGroupInformation.reset();
    }
  }

  @Test
  void refusesToMixModesUntilTheOtherClientCloses(ClusterConfig cluster) {
    try (ClusterFiles local = ClusterFiles.connect(ClusterConfig.local(folder))) {
      assertThatThrownBy(() -> Yarn.connect(cluster))
          .hasMessageContainingAll("one security mode", "needs Kerberos", "Close that client");
      assertThat(local.exists("/")).isTrue();
    }
    try (ClusterFiles secured = ClusterFiles.connect(cluster)) {
      assertThatThrownBy(() -> ClusterFiles.connect(ClusterConfig.local(folder)))
          .hasMessageContaining("an open client uses Kerberos");
      // As Spark does when it starts.
      UserGroupInformation.setConfiguration(new Configuration());
      assertThat(ownerOfANewFile(secured)).isEqualTo("tester");
    }
  }

  @Test
  void diagnosesAClientThatHasNotLoggedIn(ClusterConfig cluster) {
    try (Yarn simple = Yarn.connect(withoutLogin(cluster))) {
      assertThat(simple.check().failed())
          .containsKeys("NameNode", "ResourceManager")
          .allSatisfy(
              (check, diagnosis) ->
                  assertThat(diagnosis.toString()).contains("demands Kerberos", KEYTAB));
    }
  }

  @Test
  void diagnosesAMissingOrWrongServerPrincipal(ClusterConfig cluster) {
    assertThatThrownBy(() -> Yarn.connect(cluster.toBuilder().unset(RM_PRINCIPAL).build()))
        .hasMessageContaining(RM_PRINCIPAL + " is not set");
    ClusterConfig wrong =
        cluster.toBuilder()
            .set(RM_PRINCIPAL, "rm/localhost@HOWDAH.TEST")
            .unset("mapreduce.jobhistory.principal")
            .build();
    try (Yarn yarn = Yarn.connect(wrong)) {
      var failed = yarn.check().failed();
      assertThat(failed.get("ResourceManager").cause())
          .contains("the server is yarn/localhost@HOWDAH.TEST, and the config expects rm/");
      assertThat(failed.get("history server").fix()).contains("mapreduce.jobhistory.principal");
    }
  }

  @Test
  void diagnosesATicketThatTheServerRefuses(MiniCluster mini) {
    try (MiniCluster otherKdc = MiniCluster.start(MiniService.KERBEROS)) {
      otherKdc.config("hdfs/localhost");
      try (ClusterFiles files =
          ClusterFiles.connect(
              mini.config().toBuilder().setAll(otherKdc.config().asMap()).build())) {
        assertThatThrownBy(() -> files.list("/"))
            .hasMessageContaining("refuses this client's ticket");
      }
    }
  }

  @Test
  void refusesAStageThatAnotherUserCouldReplace(MiniCluster mini) throws IOException {
    try (Yarn mallory = Yarn.connect(mini.config("mallory"));
        Yarn inOpenFolder = Yarn.connect(with(mini.config(), "howdah.stage", "/open"));
        Yarn inTakenFolder = Yarn.connect(with(mini.config(), "howdah.stage", "/taken"))) {
      mallory.files().createDirectories("/open");
      mallory.files().fileSystem().setPermission(path("/open"), new FsPermission((short) 0777));
      mallory.files().createDirectories("/taken/tester");

      assertThat(inOpenFolder.check().failed().get("stage").cause())
          .contains("all may write to /open");
      assertThat(inTakenFolder.check().failed().get("stage").cause())
          .contains("belongs to mallory");
    }
  }

  @Test
  @Tag("soak")
  void runsFullJobsAndToolsOverEncryptedConnections() {
    try (MiniCluster mini =
            MiniCluster.builder()
                .services(MiniService.YARN)
                .kerberos()
                .set(MiniService.HDFS, "hadoop.rpc.protection", "privacy")
                .set(MiniService.HDFS, "dfs.data.transfer.protection", "privacy")
                .start();
        Yarn yarn = Yarn.connect(mini.config())) {
      Jobs jobs = new Jobs(yarn);
      YarnRun run = yarn.submit(jobs.wordCount().reducers(2).build());
      RunAssert.assertThat(run).succeeds();
      assertThat(Jobs.ranInOneJvm(run)).isFalse();
      RunAssert.assertThat(run).hasLogged("Starting flush of map output");
      assertThat(jobs.result()).containsExactlyInAnyOrderElementsOf(Jobs.COUNTS);

      Jobs failing = new Jobs(yarn);
      RunAssert.assertThat(yarn.submit(failing.doing("throw boom").build())).failsWith("boom");

      Jobs endless = new Jobs(yarn);
      YarnRun cancelled = yarn.submit(endless.doing("await " + endless.gate).build());
      cancelled.cancel();
      RunAssert.assertThat(cancelled).isCancelled();

      yarn.runTool(
          ReflectionUtils.newInstance(Grep.class, null), jobs.input, jobs.folder + "/grep", "be");
      assertThat(yarn.files().readLines(jobs.folder + "/grep")).containsExactly("2\tbe");
    }
  }

  @Test
  @Tag("soak")
  void diagnosesALoginAtAClusterWithoutKerberos(ClusterConfig cluster) {
    try (MiniCluster plain = MiniCluster.start(MiniService.HDFS);
        ClusterFiles files =
            ClusterFiles.connect(cluster.toBuilder().setAll(plain.config().asMap()).build())) {
      assertThatThrownBy(() -> files.list("/")).hasMessageContaining("the server does not use it");
    }
  }

  private static String ownerOfANewFile(ClusterFiles files) {
    String file = "/tmp/" + UUID.randomUUID();
    files.writeString(file, "text");
    assertThat(files.readString(file)).isEqualTo("text");
    return files.list(file).get(0).getOwner();
  }

  private static ClusterConfig with(ClusterConfig config, String key, Object value) {
    return config.toBuilder().set(key, value.toString()).build();
  }

  private static ClusterConfig withoutLogin(ClusterConfig config) {
    return config.toBuilder().unset(PRINCIPAL).unset(KEYTAB).build();
  }

  private static org.apache.hadoop.fs.Path path(String text) {
    return new org.apache.hadoop.fs.Path(text);
  }
}
