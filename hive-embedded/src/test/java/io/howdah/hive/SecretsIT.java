package io.howdah.hive;

import static io.howdah.contract.PlantedSecret.MARKER;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.howdah.ClusterConfig;
import io.howdah.contract.PlantedSecret;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class SecretsIT {
  @Test
  void aSessionsSecretsReachNoLogMessageOrKeptFile(@TempDir Path folder) {
    ClusterConfig config =
        ClusterConfig.local(folder).toBuilder().set("db.password", MARKER).build();
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (EmbeddedHive hive = EmbeddedHive.builder(config).info(printed).err(printed).open();
        PlantedSecret secret = new PlantedSecret()) {
      HiveRun run =
          hive.submit(
              HiveScript.builder()
                  .text(
                      "set api.token="
                          + MARKER
                          + "; set fs.s3a.secret.key=${key}; set other.token=${key}"
                          + MARKER
                          + "; set hivevar:copy=${hiveconf:db.password}; create table t as select 1 n")
                  .hivevar("key", MARKER)
                  .build());
      run.await();
      hive.cli(
          "-v",
          "--hiveconf",
          "cli.password=" + MARKER,
          "-e",
          "set my.pwd=" + MARKER + "; select nope");
      secret.inFailureOf(() -> hive.execute("set api.token=" + MARKER + "; select nope from t"));
      secret.inFailureOf(
          () ->
              hive.runScript(
                  HiveScript.builder()
                      .text("set api.token=" + MARKER + "${loop}")
                      .hivevar("loop", "${loop}")
                      .build()));
      // At DEBUG, the planner logs each constant of a query.
      ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.INFO);
      assertThat(
              hive.query(
                  Integer.class, "select length('${hiveconf:db.password}') from t order by 1"))
          .containsExactly(MARKER.length());

      secret.inText("what was printed", printed);
      secret.inText("the run", List.of(run, run.status(), run.logs().toList(), hive.config()));
      assertThat(secret.inFiles(folder)).isPositive();
      assertThat(secret.debugLines()).isPositive();
    }
  }
}
