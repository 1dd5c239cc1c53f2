package io.howdah.benchmarks.core;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.hadoop.internal.Configurations;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapred.JobConf;

/**
 * Loads the same keys from {@code howdah.properties}, from plain properties and from a site file.
 * Howdah also checks each key's spelling, and searches the environment and the classpath.
 */
record Configs(Report report, Path scratch) {
  private static final String LOCATOR = "howdah.config";

  void compare() throws Exception {
    try {
      load(10);
      report.tenfold("load a config of 1,000 keys", 1000, this::load);
    } finally {
      System.clearProperty(LOCATOR);
    }
  }

  private Report.Cost load(int size) throws Exception {
    List<String> keys =
        IntStream.range(0, size).mapToObj(i -> "etl.stage" + i % 37 + ".option" + i).toList();
    Path file =
        Files.write(
            scratch.resolve("howdah.properties"),
            keys.stream().map(key -> key + "=" + key.hashCode()).toList());
    System.setProperty(LOCATOR, file.toString());
    Path site = siteFile(keys);
    int rounds = size < 1000 ? 100 : 15;

    report.par(
        "load " + Report.count(size) + " keys into Hadoop's `Configuration`",
        rounds,
        rounds,
        Side.timing(
            "Howdah",
            () -> parsed(Configurations.from(ClusterConfig.load())),
            conf -> keys.stream().map(conf::get).toList()),
        Side.timing(
            "`JobConf` with a site file",
            () -> {
              Configuration conf = new HdfsConfiguration();
              conf.addResource(site.toUri().toURL());
              return parsed(new JobConf(conf));
            },
            conf -> keys.stream().map(conf::get).toList()));
    return report.par(
        "load a config of " + Report.count(size) + " keys",
        rounds,
        rounds,
        Side.timing(
            "Howdah",
            ClusterConfig::load,
            config -> keys.stream().map(key -> config.get(key).orElseThrow()).toList()),
        Side.timing(
            "`Properties.load`",
            () -> properties(file),
            loaded -> keys.stream().map(loaded::getProperty).toList()));
  }

  private Path siteFile(List<String> keys) throws IOException {
    Configuration conf = new Configuration(false);
    keys.forEach(key -> conf.setInt(key, key.hashCode()));
    Path file = scratch.resolve("etl.xml");
    try (Writer out = Files.newBufferedWriter(file)) {
      conf.writeXml(out);
    }
    return file;
  }

  /** Hadoop reads its files at the first question. */
  private static Configuration parsed(Configuration conf) {
    conf.size();
    return conf;
  }

  private static Properties properties(Path file) throws IOException {
    Properties properties = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      properties.load(in);
    }
    return properties;
  }
}
