package io.howdah.testkit.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
import io.howdah.testkit.MiniService;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Livy, over a Spark that runs locally, on the mini YARN, or on a standalone master. Of the user's
 * settings, {@code spark.*} go to {@code spark-defaults.conf} and the rest to {@code livy.conf}.
 */
final class LivyServer implements Server {
  private static final String WHITELIST = "livy.file.local-dir-whitelist";
  private static final String LOG_SIZE = "livy.cache-log.size";

  /** The keys of Livy's own template, which most servers keep. */
  private static final String BLACKLIST =
      "spark.master\nspark.submit.deployMode\nspark.yarn.jar\nspark.yarn.jars\nspark.yarn.archive\n";

  private static final String LOG4J =
      """
      log4j.rootLogger=INFO,out
      log4j.appender.out=org.apache.log4j.ConsoleAppender
      log4j.appender.out.layout=org.apache.log4j.SimpleLayout
      """;

  private final Site site;
  private final int port = Ports.free();
  private final Path stage;
  private final SparkHome spark;
  private final @Nullable StandaloneSpark standalone;
  private final @Nullable LdapServer ldap;
  private final Map<String, String> settings = new TreeMap<>();

  LivyServer(Site site) {
    this.site = site;
    this.stage = site.data("livy/stage");
    this.spark = new SparkHome(site);
    this.standalone = site.plan().standaloneSpark() ? new StandaloneSpark(site, spark) : null;
    this.ldap =
        site.plan().has(MiniService.PASSWORDS) && site.kdc().isEmpty()
            ? new LdapServer(site)
            : null;

    settings.put("livy.server.host", "127.0.0.1");
    settings.put("livy.server.port", String.valueOf(port));
    settings.put("livy.server.csrf-protection.enabled", "true");
    settings.put("livy.server.yarn.poll-interval", "200ms");
    settings.put(LOG_SIZE, "10000");
    // Livy believes user.name, as the mini HDFS does, and runs each batch as its owner.
    settings.put("livy.server.auth.type", "simple");
    settings.put(
        "livy.server.auth.simple.class",
        "org.apache.hadoop.security.authentication.server.AuthenticationFilter");
    settings.put("livy.server.auth.simple.param.type", "simple");
    settings.put("livy.server.auth.simple.param.simple.anonymous.allowed", "true");
    settings.put("livy.impersonation.enabled", "true");
    settings.put("livy.superusers", Site.USER);
    if (standalone != null || site.plan().has(MiniService.YARN)) {
      settings.put("livy.spark.master", standalone != null ? standalone.masterUrl() : "yarn");
      settings.put("livy.spark.deploy-mode", "cluster");
    } else {
      settings.put("livy.spark.master", "local[2]");
    }
    secure();
    settings.putAll(site.plan().settingsOf(MiniService.LIVY));
    settings.keySet().removeIf(key -> key.startsWith("spark."));
    settings.merge(WHITELIST, stage.toString(), (theirs, ours) -> theirs + "," + ours);
  }

  private void secure() {
    Certificates.of(site)
        .ifPresent(
            stores -> {
              settings.put("livy.keystore", stores.server().toString());
              settings.put("livy.keystore.password", stores.password());
              settings.put("livy.key-password", stores.password());
            });
    if (ldap != null) {
      settings.putAll(ldap.livySettings());
    }
    site.kdc()
        .ifPresent(
            kdc -> {
              settings.put("livy.server.auth.type", "kerberos");
              settings.put(
                  "livy.server.auth.kerberos.principal", KdcServer.servicePrincipal("HTTP"));
              settings.put(
                  "livy.server.auth.kerberos.keytab", kdc.serviceKeytab("HTTP").toString());
              settings.put(
                  "livy.server.launch.kerberos.principal", KdcServer.servicePrincipal("livy"));
              settings.put(
                  "livy.server.launch.kerberos.keytab", kdc.serviceKeytab("livy").toString());
            });
  }

  /**
   * Livy logs in by running {@code kinit}, which a machine need not have. So its ticket is in the
   * cache beforehand, and the program that it finds does nothing.
   */
  private Map<String, String> ticket(KdcServer kdc) {
    Path bin = site.data("livy/bin");
    SparkHome.writeScript(bin.resolve("kinit"), "#!/bin/sh\n");
    return Map.of(
        "PATH",
        bin + File.pathSeparator + System.getenv("PATH"),
        "KRB5CCNAME",
        kdc.kinit("livy/localhost", Duration.ofHours(23), Duration.ofHours(23)).toString());
  }

  @Override
  public void start() {
    // Livy only asks the script for Spark's version, so it starts while Spark's jars are fetched.
    spark.writeScriptAndSettings();
    Path conf = site.data("livy/conf");
    Site.write(conf.resolve("livy.conf"), SparkHome.properties(settings));
    Site.write(conf.resolve("spark-blacklist.conf"), BLACKLIST);
    Site.write(conf.resolve("log4j.properties"), LOG4J);
    ServerProcess livy =
        site.launch(
            new ServerCommand("livy", "org.apache.livy.server.LivyServer", List.of())
                .classpath(List.of(conf))
                .classpath(spark.hadoopConf())
                .classpath(LockedClasspath.resolve("livy"))
                .options(
                    "-Dfile.encoding=UTF-8",
                    // Livy's Jetty and Hadoop are older than TLS 1.3 and than modules.
                    "-Djdk.tls.server.protocols=TLSv1.2",
                    "--add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED",
                    "--add-exports=java.security.jgss/sun.security.jgss=ALL-UNNAMED")
                .environment(site.kdc().map(this::ticket).orElse(Map.of()))
                .environment(spark.environment())
                .environment(
                    Map.of(
                        "LIVY_HOME", site.data("livy").toString(),
                        "LIVY_CONF_DIR", conf.toString(),
                        "LIVY_LOG_DIR", site.logs().toString())));
    spark.linkJars();
    if (ldap != null) {
      ldap.start();
    }
    if (standalone != null) {
      standalone.start();
    }
    livy.awaitReady(() -> Ports.isListening(port));
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {
    Certificates.of(site).ifPresent(stores -> stores.describeTo(config));
    if (ldap != null) {
      new Accounts(site.plan()).describeTo(config, Keys.LIVY_PASSWORD);
    }
    // The certificate and the principal are for a name.
    boolean named = site.plan().has(MiniService.TLS) || site.kdc().isPresent();
    config
        .livy(Certificates.webScheme(site) + (named ? "localhost:" : "127.0.0.1:") + port)
        .set(Keys.LIVY_LOG_SIZE.name(), requireNonNull(settings.get(LOG_SIZE)));
    if (site.hadoop().isEmpty()) {
      config.set(Keys.LIVY_STAGE.name(), stage.toUri().toString());
    }
    if (standalone != null) {
      config.set(Keys.SPARK_WEB.name(), standalone.webUrl());
    }
  }
}
