package io.howdah.hadoop.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import io.howdah.internal.config.SiteFiles;
import io.howdah.internal.pack.Classpath;
import io.howdah.internal.security.KerberosLogin;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Makes Hadoop's {@link Configuration} from the shared config, and remembers where each value came
 * from. It reads no site file that the config does not name, whatever is on the classpath.
 */
public final class Configurations {
  /** The source of values that suit this client only, and must not reach a container. */
  public static final String CLIENT = "Howdah, for this client";

  /** The source of values that Howdah chose for a job. */
  public static final String HOWDAH = "Howdah";

  private static final String SHARED = "ClusterConfig";
  private static final Configuration DEFAULTS = readDefaults();

  private Configurations() {}

  public static Configuration from(ClusterConfig config) {
    Configuration conf = new Configuration(false);
    conf.setClassLoader(Classpath.callersLoader());
    conf.addResource(DEFAULTS);
    config.siteFiles().forEach(file -> addSiteFile(conf, file));
    Keys.HDFS.find(config).ifPresent(uri -> conf.set(FileSystem.FS_DEFAULT_NAME_KEY, uri, SHARED));
    Keys.YARN.find(config).ifPresent(address -> setResourceManager(conf, address));
    Keys.YARN_HISTORY
        .find(config)
        .ifPresent(
            address -> conf.set("mapreduce.jobhistory.address", withPort(address, 10020), CLIENT));
    config
        .asMap()
        .forEach(
            (key, value) -> {
              if (Stream.of(Keys.PREFIX, "spark.", "kafka.").noneMatch(key::startsWith)) {
                conf.set(key, value, SHARED);
              }
            });
    config.localDirectory().ifPresent(directory -> InProcess.configure(conf, directory));
    WindowsClient.configure(conf);
    chooseSecurity(config, conf);
    boundWaits(conf, Keys.TIMEOUT.duration(config));
    // Hadoop finds this through a service file, which a fat jar often loses.
    offer(conf, "fs.hdfs.impl", DistributedFileSystem.class.getName(), CLIENT);
    return conf;
  }

  /** Whether the user, the site or Howdah gave the key a value, as against Hadoop's default. */
  public static boolean isSet(Configuration conf, String key) {
    return !sources(conf, key).isEmpty();
  }

  /** Whether the user or the site gave the key a value. */
  public static boolean isChosen(Configuration conf, String key) {
    return isSet(conf, key) && !isFrom(conf, key, CLIENT) && !isFrom(conf, key, HOWDAH);
  }

  public static boolean isFrom(Configuration conf, String key, String source) {
    return sources(conf, key).contains(source);
  }

  /** Whether the value is one for all jobs, from the shared config or a site file. */
  public static boolean isShared(Configuration conf, String key) {
    return sources(conf, key).stream()
        .anyMatch(source -> source.equals(SHARED) || source.endsWith("-site.xml"));
  }

  /** Sets a key unless the user or the site did, and says whether it has. */
  public static boolean offer(Configuration conf, String key, String value, String source) {
    boolean free = !isChosen(conf, key);
    if (free) {
      conf.set(key, value, source);
    }
    return free;
  }

  public static void requireFileSystem(
      ClusterConfig config, Configuration conf, Problems problems) {
    problems.addIf(
        config.localDirectory().isEmpty() && !isSet(conf, FileSystem.FS_DEFAULT_NAME_KEY),
        Keys.HDFS.missing());
  }

  public static void requireYarn(ClusterConfig config, Configuration conf, Problems problems) {
    boolean named =
        Stream.of(
                YarnConfiguration.RM_ADDRESS,
                YarnConfiguration.RM_HOSTNAME,
                YarnConfiguration.RM_HA_IDS)
            .anyMatch(key -> isSet(conf, key));
    problems.addIf(config.localDirectory().isEmpty() && !named, Keys.YARN.missing());
    problems.addIf(
        named && SecurityMode.isKerberos(conf) && !isSet(conf, YarnConfiguration.RM_PRINCIPAL),
        YarnConfiguration.RM_PRINCIPAL
            + " is not set, and a secured YARN is known by it. Copy it from the cluster's yarn-site.xml, where it is like rm/_HOST@EXAMPLE.COM, or name the site files in "
            + Keys.SITE.name()
            + ".");
  }

  private static List<String> sources(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null || conf.getRaw(key) == null
        ? List.of()
        : Stream.of(sources).filter(source -> !source.endsWith("-default.xml")).toList();
  }

  /**
   * Containers have the cluster's own view of these addresses, which may differ from the client's.
   */
  private static void setResourceManager(Configuration conf, String address) {
    String full = withPort(address, YarnConfiguration.DEFAULT_RM_PORT);
    String host = full.substring(0, full.lastIndexOf(':'));
    conf.set(YarnConfiguration.RM_HA_ENABLED, "false", CLIENT);
    conf.set(YarnConfiguration.RM_HOSTNAME, host, CLIENT);
    conf.set(YarnConfiguration.RM_ADDRESS, full, CLIENT);
    offer(conf, "mapreduce.jobhistory.address", host + ":10020", CLIENT);
  }

  /** A login for Kafka or Livy alone leaves Hadoop's mode, which is the whole JVM's, as it is. */
  private static void chooseSecurity(ClusterConfig config, Configuration conf) {
    String mode = CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTHENTICATION;
    if (config.localDirectory().isPresent()) {
      // With Kerberos, a task reads its spill files only through Hadoop's native library.
      conf.set(mode, "simple", HOWDAH);
    } else if (KerberosLogin.isNamedIn(config) && isSet(conf, FileSystem.FS_DEFAULT_NAME_KEY)) {
      offer(conf, mode, "kerberos", HOWDAH);
    }
    if (SecurityMode.isKerberos(conf)) {
      // Hadoop does not trim this value.
      conf.set(mode, "kerberos", HOWDAH);
      // Hadoop's defaults fit few clusters. With all three, the strongest that a server has is
      // used.
      Stream.of("hadoop.rpc.protection", "dfs.data.transfer.protection")
          .forEach(key -> offer(conf, key, "privacy,integrity,authentication", CLIENT));
      // Hadoop's own default, from a file that is only in the servers' jar.
      offer(conf, "dfs.namenode.kerberos.principal.pattern", "*", CLIENT);
    }
  }

  private static String withPort(String address, int port) {
    return address.matches(".*:\\d+") ? address : address + ":" + port;
  }

  /**
   * By default a client tries a dead server for twenty minutes, and waits for a silent one without
   * end.
   */
  private static void boundWaits(Configuration conf, Duration timeout) {
    String millis = String.valueOf(timeout.toMillis());
    Map<String, String> bounds = new HashMap<>();
    bounds.put("ipc.client.connect.timeout", String.valueOf(Math.min(timeout.toMillis(), 5000)));
    bounds.put("ipc.client.connect.max.retries", "1");
    bounds.put("ipc.client.connect.retry.interval", "100");
    bounds.put("ipc.client.connect.max.retries.on.timeouts", "0");
    bounds.put("ipc.client.rpc-timeout.ms", millis);
    bounds.put("ipc.ping.interval", millis);
    bounds.put("dfs.client.socket-timeout", millis);
    bounds.put("dfs.datanode.socket.write.timeout", millis);
    // The pauses double from the first to the longest, and so give a failover about one timeout.
    String attempts = "8";
    String firstPause = String.valueOf(Math.max(1, timeout.toMillis() / 64));
    String longestPause = String.valueOf(Math.max(1, timeout.toMillis() / 4));
    bounds.put("dfs.client.failover.max.attempts", attempts);
    bounds.put("dfs.client.failover.sleep.base.millis", firstPause);
    bounds.put("dfs.client.failover.sleep.max.millis", longestPause);
    bounds.put("yarn.client.failover-max-attempts", attempts);
    bounds.put("yarn.client.failover-sleep-base-ms", firstPause);
    bounds.put("yarn.client.failover-sleep-max-ms", longestPause);
    bounds.put("yarn.resourcemanager.connect.max-wait.ms", "1000");
    bounds.put("yarn.resourcemanager.connect.retry-interval.ms", "500");
    bounds.put("yarn.client.application-client-protocol.poll-timeout-ms", millis);
    bounds.put("yarn.app.mapreduce.client-am.ipc.max-retries", "1");
    bounds.put("yarn.app.mapreduce.client-am.ipc.max-retries-on-timeouts", "0");
    // The timeline client retries for half a minute when its server is down, and Howdah does not
    // use it.
    conf.set(YarnConfiguration.TIMELINE_SERVICE_ENABLED, "false", CLIENT);
    bounds.putAll(ContainerSetup.QUICK_CLOSE);
    bounds.forEach((key, value) -> offer(conf, key, value, CLIENT));
  }

  private static void addSiteFile(Configuration conf, URI file) {
    try {
      conf.addResource(file.toURL());
      conf.size();
    } catch (IOException | RuntimeException e) {
      throw SiteFiles.malformed(file, e);
    }
  }

  /**
   * Parsed once, since Hadoop reads a configuration's resources again whenever it is copied to
   * another type.
   */
  private static Configuration readDefaults() {
    // These register Hadoop's old key names, which must be known before any file is read.
    org.apache.hadoop.mapreduce.util.ConfigUtil.loadResources();
    org.apache.hadoop.hdfs.HdfsConfiguration.init();
    Configuration defaults = new Configuration(false);
    defaults.setClassLoader(Configuration.class.getClassLoader());
    Stream.of("core", "hdfs", "yarn", "mapred")
        .forEach(part -> defaults.addResource(part + "-default.xml"));
    defaults.size();
    return defaults;
  }
}
