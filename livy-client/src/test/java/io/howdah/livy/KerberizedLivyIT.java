package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.Etl;
import com.example.Plain;
import io.howdah.ClusterConfig;
import io.howdah.RunFailedException;
import io.howdah.internal.http.Http;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.time.Duration;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPut;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real Livy and HDFS, both behind TLS and SPNEGO. */
class KerberizedLivyIT {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private static MiniCluster mini;

  @BeforeAll
  static void start() {
    mini =
        MiniCluster.builder()
            .services(MiniService.HDFS, MiniService.LIVY)
            .kerberos()
            .services(MiniService.TLS)
            .start();
  }

  @AfterAll
  static void stop() {
    mini.close();
  }

  @Test
  void twoIdentitiesAndAProxyUserEachHaveTheirOwnBatchAndStage() {
    try (Livy tester = Livy.connect(mini.config());
        Livy bob = Livy.connect(mini.kinit("bob", Duration.ofHours(1)))) {
      LivyBatch batch = LivyBatch.builder().mainClass(Plain.class).args("it ran").build();
      LivyRun forAlice = tester.as("alice").submit(batch);
      LivyRun bobs = bob.submit(batch);
      forAlice.await(PATIENCE);
      bobs.await(PATIENCE);

      assertThat(forAlice.owner()).hasValue("tester");
      assertThat(forAlice.proxyUser()).hasValue("alice");
      assertThat(forAlice.logs()).contains("it ran");
      assertThat(bobs.owner()).hasValue("bob");
      assertThat(bob.check().toString()).contains("/user/bob/.howdah/livy");
      assertThatThrownBy(() -> bob.as("alice").submit(batch))
          .hasMessageContaining("hadoop.proxyuser.bob.hosts");
    }
    String stage =
        mini.config().get("howdah.webhdfs").orElseThrow() + "/webhdfs/v1/user/alice/.howdah/livy";
    try (Http alice = new Http(mini.config("alice"));
        Http bob = new Http(mini.config("bob"))) {
      assertThat(alice.send(new HttpGet(stage + "?op=LISTSTATUS")).status()).isEqualTo(200);
      assertThat(bob.send(new HttpGet(stage + "?op=LISTSTATUS")).body())
          .contains("Permission denied");
      assertThat(bob.send(new HttpPut(stage + "/x?op=MKDIRS")).body())
          .contains("Permission denied");
    }
  }

  @Test
  void aClientWithoutALoginIsToldTheKeys() {
    ClusterConfig plain =
        mini.config().toBuilder()
            .unset("howdah.kerberos.principal")
            .unset("howdah.kerberos.keytab")
            .build();

    try (Livy livy = Livy.connect(plain)) {
      assertThat(livy.check().failed())
          .containsOnlyKeys("Livy", "stage")
          .allSatisfy(
              (name, why) ->
                  assertThat(why.toString())
                      .contains("demands a Kerberos login", "howdah.kerberos.keytab"));
    }
  }

  @Test
  void aServerThatTheKdcDoesNotKnowIsNamed() {
    try (Gateway unknown = new Gateway(mini.config());
        Livy livy = unknown.connect()) {
      unknown.on(
          call -> {
            call.exchange.getResponseHeaders().set("WWW-Authenticate", "Negotiate");
            call.answer(401, "");
          });

      assertThatThrownBy(livy::batches)
          .hasMessageContainingAll("HTTP/127.0.0.1", "no principal for the server");
    }
  }

  @Test
  @Tag("soak")
  void onYarnABatchRunsAndAnotherIsDiagnosed() {
    try (MiniCluster yarn =
            MiniCluster.builder()
                .services(MiniService.YARN, MiniService.LIVY)
                .kerberos()
                .services(MiniService.TLS)
                .start();
        Livy livy = Livy.connect(yarn.config())) {
      assertThat(livy.check().failed()).isEmpty();
      LivyRun good = livy.as("alice").submit(LivyBatch.builder().mainClass(Etl.class).build());
      LivyRun bad =
          livy.submit(LivyBatch.builder().mainClass(Plain.class).args("fail", "no rates").build());

      good.await(PATIENCE);
      assertThatThrownBy(() -> bad.await(PATIENCE))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("no rates");
    }
  }
}
