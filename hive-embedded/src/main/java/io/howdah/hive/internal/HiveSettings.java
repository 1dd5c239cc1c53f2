package io.howdah.hive.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.ContainerSetup;
import io.howdah.hadoop.internal.RefusedHdfs;
import io.howdah.hive.internal.metastore.RemoteMetastore;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import java.net.URL;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.security.authorization.DefaultHiveAuthorizationProvider;
import org.apache.hadoop.security.UserGroupInformation;

/** A session's settings: Hive's defaults, then Howdah's, then the site's and the user's. */
public final class HiveSettings {
  /** The source of the values that are Hive's own defaults. */
  public static final String HIVE_DEFAULT = "HiveConf.java";

  private static final HiveConf DEFAULTS = readDefaults();

  private final Configuration given;

  private HiveSettings(Configuration given, Path scratch) {
    this.given = given;
    offer("hive.exec.local.scratchdir", scratch.resolve("local"));
    offer("hive.downloaded.resources.dir", scratch.resolve("resources"));
    offer("hive.querylog.location", scratch.resolve("history"));
    // The default scope opens a metastore of its own, in the working directory.
    offer("hive.query.reexecution.stats.persist.scope", "query");
    // The child would be started with a hadoop command, which is not installed.
    offer("hive.exec.submit.local.task.via.child", false);
    // The first user's cache folder locks the next user out.
    offer("hive.query.results.cache.enabled", false);
    // It would hold a whole result in memory before the first row is read.
    offer("hive.fetch.task.caching", false);
    // Both registries are static, and so would mix the views and functions of two metastores.
    offer("hive.server2.materializedviews.registry.impl", "DUMMY");
    offer("hive.allow.udf.load.on.demand", true);
    // Hive's search for a failed job's error prints to the console, from a thread of its own.
    offer("hive.exec.show.job.failure.debug.info", false);
    offer("hive.exec.job.debug.capture.stacktraces", false);
    // Tez starts with the first query that needs it, and draws nothing on the terminal.
    offer("hive.cli.tez.initialize.session", false);
    offer("hive.tez.exec.inplace.progress", false);
    // Without these the metastore refuses to create a transactional table.
    offer(
        "hive.metastore.client.capabilities",
        "EXTWRITE,EXTREAD,HIVEBUCKET2,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVECACHEINVALIDATE,"
            + "HIVEMANAGESTATS,HIVEMANAGEDINSERTWRITE,HIVEMANAGEDINSERTREAD,HIVESQL,HIVEMQT,"
            + "HIVEONLYMQTWRITE,ACCEPTS_UNMODIFIED_METADATA");
    if (given.getBoolean(ConfVars.HIVE_AUTHORIZATION_ENABLED.varname, false)) {
      // The default one refuses to work outside HiveServer2, and knows no groups.
      offer(
          ConfVars.HIVE_AUTHORIZATION_MANAGER.varname,
          DefaultHiveAuthorizationProvider.class.getName());
    }
  }

  static void loadDefaults() {
    requireNonNull(DEFAULTS);
  }

  /** For work that stays in this JVM. */
  static HiveConf local(Configuration given, Path scratch, Map<String, String> metastore) {
    HiveSettings settings = new HiveSettings(given, scratch);
    Stream.of(metastore, RefusedHdfs.settings())
        .forEach(
            fixed -> fixed.forEach((key, value) -> given.set(key, value, Configurations.HOWDAH)));
    Stream.of("hive.metastore.warehouse.external.dir", "metastore.warehouse.external.dir")
        .forEach(given::unset);
    settings.offer("hadoop.tmp.dir", scratch.resolve("hadoop"));
    settings.offer("mapreduce.cluster.local.dir", scratch.resolve("hadoop/local"));
    settings.offer("mapreduce.jobtracker.staging.root.dir", scratch.resolve("staging"));
    settings.offer("hive.exec.scratchdir", scratch.resolve("scratch"));
    settings.offer("hive.user.install.directory", scratch.resolve("user"));
    // The schema is Howdah's own, and its format was checked.
    settings.offer("hive.metastore.schema.verification", false);
    settings.offer("hive.metastore.schema.verification.record.version", false);
    // A fault in this JVM does not go away in the ten tries, two seconds apart, that Hive makes.
    settings.offer("hive.hmshandler.retry.attempts", 1);
    // A job in this JVM takes less than the second that Hive sleeps between two looks at it.
    settings.offer("hive.exec.counters.pull.interval", 2);
    // Each map task allocates and clears this buffer, of 100 MB by default.
    settings.offer("mapreduce.task.io.sort.mb", 8);
    // Only the planner reads column statistics, and gathering them doubles the work of an INSERT.
    settings.offer("hive.stats.column.autogather", false);

    settings.offer("tez.local.mode", true);
    settings.offer("tez.local.mode.without.network", true);
    settings.offer("tez.runtime.optimize.local.fetch", true);
    settings.offer("tez.runtime.io.sort.mb", 8);
    settings.offer("tez.runtime.unordered.output.buffer.size-mb", 8);
    settings.offer("tez.dag.recovery.enabled", false);
    settings.offer("tez.am.task.max.failed.attempts", 1);
    settings.offer("tez.am.sleep.time.before.exit.millis", 0);
    return settings.merged();
  }

  static HiveConf cluster(ClusterConfig config, Configuration given, Path scratch) {
    HiveSettings settings = new HiveSettings(given, scratch);
    Keys.METASTORE
        .find(config)
        .ifPresent(
            uris ->
                Stream.of("hive.metastore.uris", "metastore.thrift.uris")
                    .forEach(key -> given.set(key, uris)));
    Problems problems = new Problems("The config");
    problems.addIf(RemoteMetastore.address(given).isEmpty(), Keys.METASTORE.missing());
    Configurations.requireFileSystem(config, given, problems);
    problems.throwIfAny();

    settings.offer("mapreduce.framework.name", "yarn");
    // One call may move a whole table, so it has the longer of the two limits.
    settings.offer(
        "hive.metastore.client.socket.timeout",
        Keys.OUTAGE_LIMIT.duration(config).toMillis() + "ms");
    if (UserGroupInformation.isSecurityEnabled()) {
      // What nearly every secured metastore is called. Hive's client ignores the realm.
      settings.offer("hive.metastore.sasl.enabled", true);
      settings.offer("hive.metastore.kerberos.principal", "hive/_HOST@REALM");
    }
    // Others use the same tables, so locks are taken from the first statement on.
    if (!Configurations.isChosen(given, ConfVars.HIVE_TXN_MANAGER.varname)) {
      Transactions.SETTINGS.forEach(settings::offer);
    }
    settings.offer("hive.exec.counters.pull.interval", 200);
    // By default the client waits without end for an application master that died as it started.
    settings.offer(
        "tez.session.client.timeout.secs", Keys.OUTAGE_LIMIT.duration(config).toSeconds());
    ContainerSetup.apply(given, Startup.OPENS);
    return settings.merged();
  }

  private void offer(String key, Object value) {
    Configurations.offer(given, key, value.toString(), Configurations.HOWDAH);
  }

  /** Hive's constructor would let its own defaults win over the site's files. */
  private HiveConf merged() {
    HiveConf conf = new HiveConf(DEFAULTS);
    for (Map.Entry<String, String> setting : given) {
      if (Configurations.isSet(given, setting.getKey())) {
        conf.set(setting.getKey(), setting.getValue(), source(given, setting.getKey()));
      }
    }
    conf.setAuxJars(conf.getVar(ConfVars.HIVE_AUX_JARS));
    return conf;
  }

  public static boolean isHadoopsDefault(Configuration conf, String key) {
    String source = source(conf, key);
    return (source.isEmpty() || source.endsWith("-default.xml"))
        && Objects.equals(conf.getRaw(key), DEFAULTS.getRaw(key));
  }

  /** Where a key's value came from; empty text if that is not known. */
  public static String source(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null || sources.length == 0 ? "" : sources[sources.length - 1];
  }

  /** Hive's defaults, without the site files and system properties that it reads unasked. */
  private static HiveConf readDefaults() {
    Configuration hadoop = Configurations.from(ClusterConfig.builder().build());
    URL site = HiveConf.getHiveSiteLocation();
    HiveConf.setHiveSiteLocation(null);
    HiveConf conf;
    try {
      conf = new HiveConf(hadoop, HiveConf.class);
    } finally {
      HiveConf.setHiveSiteLocation(site);
    }
    for (Map.Entry<String, String> setting : conf) {
      String key = setting.getKey();
      if (System.getProperty(key) != null || source(conf, key).endsWith("-site.xml")) {
        ConfVars known = HiveConf.getConfVars(key);
        String fallback = known == null ? hadoop.getRaw(key) : known.getDefaultValue();
        if (fallback == null) {
          conf.unset(key);
        } else {
          conf.set(key, fallback, HIVE_DEFAULT);
        }
      }
    }
    return conf;
  }
}
