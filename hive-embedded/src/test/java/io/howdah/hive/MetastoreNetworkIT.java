package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultyProxy;
import io.howdah.contract.Interrupts;
import io.howdah.contract.Storm;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults between a session and the real metastore. */
@WithMiniCluster({MiniService.YARN, MiniService.METASTORE})
@Tag("soak")
class MetastoreNetworkIT {
  @TempDir Path folder;
  private ClusterConfig direct;
  private ClusterConfig.Builder proxied;
  private FaultyProxy proxy;

  @BeforeEach
  void interpose(ClusterConfig cluster) throws IOException {
    direct = cluster;
    proxy = FaultyProxy.before(cluster.get("howdah.hive.metastore").orElseThrow());
    proxied =
        cluster.toBuilder()
            .metastore("thrift://localhost:" + proxy.port())
            .set("hive.stats.autogather", "false");
  }

  @AfterEach
  void closeProxy() throws IOException {
    proxy.close();
  }

  @Test
  void manyFaultsGiveNoWrongOutcome() throws IOException {
    String file = Files.writeString(folder.resolve("row.txt"), "a row\n").toString();
    try (EmbeddedHive witness = EmbeddedHive.open(direct);
        EmbeddedHive hive = EmbeddedHive.open(proxied.set("howdah.outage.limit", "5s").build())) {
      new Storm()
          .at(proxy, 2, 14)
          .rage(
              30,
              round -> {
                String table = "many" + round;
                Fault fault = Fault.OF_TCP.get((round + 1) % Fault.OF_TCP.size());
                proxy.aim(fault, round % 2 == 0 ? "create_table" : "commit_txn");
                if (!isDone(hive, "create table " + table + " (line string)")) {
                  witness.execute("create table if not exists " + table + " (line string)");
                }
                boolean loaded = isDone(hive, "load data local inpath ? into table " + table, file);
                proxy.calm();

                List<String> rows = hive.query(String.class, "select * from " + table);
                assertThat(rows).hasSizeBetween(loaded ? 1 : 0, 1).allMatch("a row"::equals);
              });
    }
  }

  /** A statement succeeds, or says that nobody can tell. */
  private static boolean isDone(EmbeddedHive hive, String statement, Object... parameters) {
    try {
      hive.execute(statement, parameters);
      return true;
    } catch (HqlException e) {
      assertThat(e).hasMessageContaining("may have taken effect");
      return false;
    }
  }

  @Test
  void anInterruptEndsEachCallToASilentMetastore() {
    try (EmbeddedHive hive = EmbeddedHive.open(proxied.build())) {
      proxy.freeze();
      try {
        Interrupts.endEach(
            Map.of(
                "execute", () -> hive.execute("create table never (line string)"),
                "open", () -> EmbeddedHive.open(proxied.build()).close(),
                "query", () -> hive.query("show tables"),
                "submit", () -> hive.submit("show tables").await()));
      } finally {
        proxy.thaw();
      }
    }
  }
}
