package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.testkit.MiniService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Hive's Thrift metastore, with its database in memory and its warehouse in HDFS. */
final class MetastoreServer implements Server {
  private static final String WAREHOUSE = "/user/hive/warehouse";

  private static final String PRINCIPAL = KdcServer.servicePrincipal("hive");

  private final Site site;
  private final int port = Ports.free();

  MetastoreServer(Site site) {
    this.site = site;
  }

  @Override
  public void start() {
    HadoopServer hadoop = site.hadoop().orElseThrow();
    Path home = site.data("metastore");
    Path conf = site.data("metastore/conf");
    Site.write(conf.resolve("hive-site.xml"), HadoopSite.xml(settings()));

    Path hdfsReady = home.resolve("hdfs-ready");
    Path ready = home.resolve("ready");
    List<String> arguments =
        Stream.of(
                port,
                LockedClasspath.resolve("metastore-schema").get(0),
                WAREHOUSE,
                hdfsReady,
                ready)
            .map(String::valueOf)
            .toList();
    ServerProcess process =
        site.launch(
            new ServerCommand("metastore", ServerCommand.LAUNCHERS + "MetastoreLauncher", arguments)
                .archived("metastore", LockedClasspath.resolve("metastore"))
                .classpath(List.of(conf, hadoop.confDirectory()))
                .environment(login())
                .options(
                    "--add-opens=java.base/java.net=ALL-UNNAMED",
                    "--add-opens=java.base/java.util=ALL-UNNAMED"));
    hadoop.awaitReady();
    Site.write(hdfsReady, "");
    process.awaitReady(() -> Files.exists(ready) && Ports.isListening(port));
  }

  /** Hadoop logs in from these when it is first used, which here is to make the warehouse. */
  private Map<String, String> login() {
    return site.kdc()
        .map(
            kdc ->
                Map.of("KRB5PRINCIPAL", PRINCIPAL, "KRB5KEYTAB", kdc.keytab(PRINCIPAL).toString()))
        .orElse(Map.of());
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    settings.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.put("hive.metastore.warehouse.dir", WAREHOUSE);
    settings.put("hive.metastore.thrift.bind.host", "localhost");
    settings.put("hive.metastore.server.min.threads", "2");
    settings.put("datanucleus.connectionPoolingType", "None");
    site.kdc()
        .ifPresent(
            kdc -> {
              settings.put("hive.metastore.sasl.enabled", "true");
              settings.put("hive.metastore.kerberos.principal", PRINCIPAL);
              settings.put("hive.metastore.kerberos.keytab.file", kdc.keytab(PRINCIPAL).toString());
            });
    settings.putAll(site.plan().settingsOf(MiniService.METASTORE));
    return settings;
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {
    config.metastore("thrift://localhost:" + port);
  }
}
