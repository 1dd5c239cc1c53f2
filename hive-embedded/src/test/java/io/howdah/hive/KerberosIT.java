package io.howdah.hive;

import static io.howdah.contract.PlantedSecret.MARKER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.contract.PlantedSecret;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A metastore that demands SASL, over a secured HDFS. */
@WithMiniCluster({MiniService.METASTORE, MiniService.KERBEROS})
class KerberosIT {
  @Test
  void twoLoginsEachOwnTheirTable(MiniCluster mini, @TempDir Path folder) throws IOException {
    Path names = Files.writeString(folder.resolve("names.txt"), "ada\n");
    try (EmbeddedHive tester = EmbeddedHive.open(mini.config());
        EmbeddedHive alice = EmbeddedHive.open(mini.kinit("alice", Duration.ofHours(1)));
        ClusterFiles files = ClusterFiles.connect(mini.config())) {
      String load = "create table %1$s (name string); load data local inpath ? into table %1$s";
      tester.execute(load.formatted("of_tester"), names.toString());
      alice.execute(load.formatted("of_alice"), names.toString());

      assertThat(alice.query(String.class, "select concat(current_user(), name) from of_tester"))
          .containsExactly("aliceada");
      assertThat(files.list("/user/hive/warehouse"))
          .extracting(FileStatus::getOwner)
          .containsExactly("alice", "tester");
    }
  }

  @Test
  void diagnosesAWrongPrincipalOfTheMetastore(ClusterConfig cluster) {
    String key = "hive.metastore.kerberos.principal";
    assertThatThrownBy(
            () -> EmbeddedHive.builder(cluster).set(key, "nobody/_HOST@HOWDAH.TEST").open())
        .hasMessageContainingAll("the KDC gives no ticket for the metastore", key);
    assertThatThrownBy(
            () -> EmbeddedHive.builder(cluster).set(key, "hdfs/_HOST@HOWDAH.TEST").open())
        .hasMessageContainingAll("the metastore refuses this client's ticket", key);
  }

  @Test
  void diagnosesAClientThatDoesNotUseKerberos(ClusterConfig cluster) {
    assertThatThrownBy(
            () -> EmbeddedHive.builder(cluster).set("hive.metastore.sasl.enabled", "false").open())
        .hasMessageContaining("If it demands Kerberos");
  }

  @Test
  @Tag("soak")
  void runsJobsOnASecuredYarnWithBothEnginesAndKeepsSecretsOutOfThem() throws IOException {
    try (MiniCluster mini =
            MiniCluster.start(MiniService.YARN, MiniService.METASTORE, MiniService.KERBEROS);
        PlantedSecret secret = new PlantedSecret();
        EmbeddedHive hive = EmbeddedHive.builder(mini.config()).set("db.password", MARKER).open();
        ClusterFiles root = ClusterFiles.connect(mini.config(mini.superuser()))) {
      hive.execute("set api.token=" + MARKER);
      hive.execute("set hive.stats.column.autogather=false; create table words (word string)");
      hive.execute("insert into words values ('be'), ('or'), ('be')");
      for (String engine : new String[] {"mr", "tez"}) {
        hive.execute("set hive.execution.engine=" + engine);
        assertThat(
                hive.query(String.class, "select concat(word, count(*)) from words group by word"))
            .containsExactlyInAnyOrder("be2", "or1");
      }
      secret.inProcessArguments();
      secret.inFiles(mini.logDirectory());
      List<String> searched = new ArrayList<>();
      for (var all = root.fileSystem().listFiles(new org.apache.hadoop.fs.Path("/tmp"), true);
          all.hasNext(); ) {
        String file = all.next().getPath().toString();
        try (InputStream in = root.open(file)) {
          if (!file.endsWith(".jar")) {
            secret.inBytes(file, in.readAllBytes());
            searched.add(file);
          }
        } catch (HowdahException justMoved) {
          assertThat(justMoved).hasMessageContaining(file);
        }
      }
      assertThat(searched)
          .anyMatch(file -> file.endsWith("_conf.xml"))
          .anyMatch(file -> file.endsWith("tez-conf.pb"));
    }
  }
}
