package io.howdah.testkit.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.internal.versions.NewJava;
import io.howdah.testkit.MiniService;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The site files of the mini HDFS and YARN. Heartbeats keep Hadoop's defaults. */
final class HadoopSite {
  private static final List<String> ADDRESSES =
      List.of(
          "dfs.namenode.http-address",
          "dfs.datanode.address",
          "dfs.datanode.ipc.address",
          "dfs.datanode.http.address",
          "yarn.resourcemanager.address",
          "yarn.resourcemanager.scheduler.address",
          "yarn.resourcemanager.resource-tracker.address",
          "yarn.resourcemanager.admin.address",
          "yarn.resourcemanager.webapp.address",
          "yarn.nodemanager.address",
          "yarn.nodemanager.localizer.address",
          "yarn.nodemanager.webapp.address",
          "mapreduce.jobhistory.address",
          "mapreduce.jobhistory.webapp.address",
          "mapreduce.jobhistory.admin.address");

  private static final String LOG4J =
      """
      log4j.rootLogger=INFO,out
      log4j.appender.out=org.apache.log4j.ConsoleAppender
      log4j.appender.out.target=System.err
      log4j.appender.out.layout=org.apache.log4j.PatternLayout
      log4j.appender.out.layout.ConversionPattern=%d{HH:mm:ss.SSS} %-5p %c{2}: %m%n
      """;

  private final Map<String, String> values = new TreeMap<>();
  private final Path directory;

  HadoopSite(Site site) {
    directory = site.data("hadoop/etc/hadoop");
    ADDRESSES.forEach(key -> values.put(key, Ports.freeAddress()));
    values.put("fs.defaultFS", "hdfs://" + Ports.freeAddress());
    values.put("hadoop.tmp.dir", site.data("hadoop/state").toString());
    for (String user : List.of(Site.USER, Site.superuser())) {
      values.put("hadoop.proxyuser." + user + ".hosts", "*");
      values.put("hadoop.proxyuser." + user + ".groups", "*");
    }
    values.put("dfs.replication", "1");
    values.put("dfs.datanode.hostname", "localhost");
    values.put("dfs.namenode.safemode.extension", "0");
    values.put("dfs.namenode.acls.enabled", "true");
    values.put("dfs.namenode.edits.noeditlogchannelflush", "true");

    values.put("mapreduce.framework.name", "yarn");
    values.put("mapreduce.shuffle.port", String.valueOf(Ports.free()));
    values.put("yarn.resourcemanager.hostname", "localhost");
    values.put("yarn.nodemanager.hostname", "localhost");
    values.put("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    values.put("yarn.nodemanager.log-dirs", site.logs().resolve("containers").toString());
    values.put("yarn.nodemanager.resource.memory-mb", "16384");
    values.put("yarn.nodemanager.resource.cpu-vcores", "16");
    // A JVM reserves far more address space than it uses, and a developer's disk is often 90% full.
    values.put("yarn.nodemanager.vmem-check-enabled", "false");
    values.put(
        "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", "100");
    if (NewJava.includes(ServerJava.version(site.plan().hadoopJavaHome()))) {
      // There a container's threads act as its login user, which would be this machine's.
      values.put("yarn.nodemanager.admin-env.HADOOP_USER_NAME", "{{USER}}");
    }
    values.put("yarn.log-aggregation-enable", "true");
    values.put("yarn.scheduler.capacity.root.queues", "default");
    values.put("yarn.scheduler.capacity.root.default.capacity", "100");
    values.put("yarn.scheduler.capacity.maximum-am-resource-percent", "1.0");

    site.kdc().ifPresent(kdc -> values.putAll(HadoopSecurity.settings(site, kdc)));
    Certificates.of(site).ifPresent(stores -> values.putAll(stores.forHadoop(values)));
    values.putAll(site.plan().settingsOf(MiniService.HDFS));
    values.putAll(site.plan().settingsOf(MiniService.YARN));
    write();
  }

  Path directory() {
    return directory;
  }

  String get(String key) {
    return requireNonNull(values.get(key), key);
  }

  private void write() {
    Map<String, Map<String, String>> files = new HashMap<>();
    values.forEach(
        (key, value) ->
            files.computeIfAbsent(fileOf(key), name -> new TreeMap<>()).put(key, value));
    files.forEach((name, settings) -> Site.write(directory.resolve(name), xml(settings)));
    Site.write(directory.resolve("log4j.properties"), LOG4J);
  }

  private static String fileOf(String key) {
    if (key.startsWith("ssl.server.")) {
      return "ssl-server.xml";
    }
    if (key.startsWith("yarn.scheduler.capacity.")) {
      return "capacity-scheduler.xml";
    }
    if (key.startsWith("mapreduce.") || key.startsWith("yarn.app.")) {
      return "mapred-site.xml";
    }
    return key.startsWith("yarn.")
        ? "yarn-site.xml"
        : key.startsWith("dfs.") ? "hdfs-site.xml" : "core-site.xml";
  }

  /** The text of a site file. */
  static String xml(Map<String, String> settings) {
    return settings.entrySet().stream()
        .map(
            setting ->
                "  <property><name>"
                    + escape(setting.getKey())
                    + "</name><value>"
                    + escape(setting.getValue())
                    + "</value></property>\n")
        .collect(Collectors.joining("", "<configuration>\n", "</configuration>\n"));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
