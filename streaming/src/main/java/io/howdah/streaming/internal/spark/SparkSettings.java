package io.howdah.streaming.internal.spark;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.RefusedHdfs;
import io.howdah.internal.config.Keys;
import io.howdah.internal.versions.NewJava;
import io.howdah.streaming.internal.kafka.ClientSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.internal.SQLConf;
import scala.Tuple2;

/** What a config means for Spark. Values from spark-submit win over it, and it over Howdah's. */
final class SparkSettings {
  private static final String SPARK = "spark.";
  private static final String MASTER = "spark.master";

  /** For a context in this JVM. */
  private static final Map<String, String> IN_PROCESS =
      Map.of(
          // A guest opens no port to the network, and the web interface takes a second to start.
          "spark.ui.enabled", "false",
          "spark.driver.host", "localhost",
          "spark.driver.bindAddress", "127.0.0.1",
          // Spark keeps a thousand batches' plans and tasks for that interface, on or off.
          "spark.sql.ui.retainedExecutions", "50",
          "spark.ui.retainedJobs", "100",
          "spark.ui.retainedStages", "100",
          // Spark adds the user's spark.plugins to this list.
          "spark.plugins.defaultList", SharedCode.class.getName());

  /** Spark sets these over Hadoop's defaults, of which the committer's can leave partial output. */
  private static final List<String> SPARKS_OWN =
      List.of("io.file.buffer.size", "mapreduce.fileoutputcommitter.algorithm.version");

  private final ClusterConfig config;
  private final SparkConf submitted = new SparkConf();

  SparkSettings(ClusterConfig config) {
    this.config = config;
  }

  SparkConf forContext(Path scratch) {
    SparkConf conf = new SparkConf();
    config.asMap().entrySet().stream()
        .filter(each -> each.getKey().startsWith(SPARK) && !isPerSession(each.getKey()))
        .forEach(each -> conf.setIfMissing(each.getKey(), each.getValue()));
    conf.setIfMissing(MASTER, "local[*]").setIfMissing("spark.app.name", "Howdah");
    if (NewJava.includes(Runtime.version().feature())) {
      // SerializationDebugger needs a class that Java 25 lacks, and its error hides the real one.
      conf.setIfMissing("spark.serializer.extraDebugInfo", "false");
    }
    if (conf.get(MASTER).matches("local(\\[.*)?") && !Session.isSubmitted()) {
      IN_PROCESS.forEach(conf::setIfMissing);
      // By default it lies in the working directory.
      conf.setIfMissing(
          "spark.sql.warehouse.dir",
          new org.apache.hadoop.fs.Path(
                  config.localDirectory().orElse(scratch).resolve("spark-warehouse").toUri())
              .toString());
    } else if (!Session.isSubmitted()) {
      NewJava.refuseOnCluster("Spark on a cluster", "leave spark.master unset");
    }
    return conf;
  }

  Map<String, String> forSession() {
    Map<String, String> settings = new HashMap<>(config.asMap());
    settings.keySet().removeIf(key -> !isPerSession(key) || submitted.contains(key));
    return settings;
  }

  Configuration hadoop() {
    return Configurations.from(config);
  }

  /**
   * In this JVM the config replaces Spark's view of Hadoop, which has any site file on the
   * classpath in it. On a cluster only what the user set is added to the cluster's own view.
   */
  static void apply(Configuration ours, SparkContext context) {
    Configuration sparks = context.hadoopConfiguration();
    boolean inProcess = context.isLocal() && !Session.isSubmitted();
    if (inProcess) {
      for (String key : SPARKS_OWN) {
        Configurations.offer(ours, key, sparks.get(key), Configurations.HOWDAH);
      }
      sparks.clear();
    }
    for (Map.Entry<String, String> each : ours) {
      if (inProcess || Configurations.isShared(ours, each.getKey())) {
        sparks.set(each.getKey(), each.getValue());
      }
    }
    for (Tuple2<String, String> each : context.getConf().getAllWithPrefix("spark.hadoop.")) {
      sparks.set(each._1(), each._2());
    }
    if (inProcess) {
      RefusedHdfs.settings().forEach(sparks::set);
    }
  }

  /** The keys that are fixed for a context, and that the other config sets differently. */
  Set<String> conflictsWith(SparkSettings other) {
    Set<String> keys = new TreeSet<>(config.asMap().keySet());
    keys.addAll(other.config.asMap().keySet());
    keys.removeIf(key -> !isPerContext(key) || config.get(key).equals(other.config.get(key)));
    if (!config.siteFiles().equals(other.config.siteFiles())) {
      keys.add("the site files");
    }
    return keys;
  }

  private static boolean isPerContext(String key) {
    return key.startsWith(Keys.PREFIX)
        ? Stream.of(Keys.USER, Keys.HDFS, Keys.LOCAL).anyMatch(each -> each.name().equals(key))
        : !key.startsWith(ClientSettings.PREFIX) && !isPerSession(key);
  }

  private static boolean isPerSession(String key) {
    return key.startsWith("spark.sql.") && !SQLConf.isStaticConfigKey(key);
  }
}
