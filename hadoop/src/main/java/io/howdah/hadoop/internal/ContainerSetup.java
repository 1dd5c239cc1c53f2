package io.howdah.hadoop.internal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * What a MapReduce job needs to start in a container, on any Hadoop from 2.7 on and any Java from 8
 * on.
 */
public final class ContainerSetup {
  /**
   * HDFS's client sleeps 400 ms in most calls of {@code close()}. These keep the total patience.
   */
  public static final Map<String, String> QUICK_CLOSE =
      Map.of(
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "2",
          "dfs.client.block.write.locateFollowingBlock.retries", "13");

  /**
   * Hadoop's tarball, and the layout that Bigtop, HDP and CDH share. A NodeManager passes on
   * HADOOP_MAPRED_HOME only if told to, so MapReduce's jars are also sought beside the common ones.
   */
  private static final String FRAMEWORK_CLASSPATH =
      Stream.of(
              "{{HADOOP_MAPRED_HOME}}/share/hadoop/mapreduce",
              "{{HADOOP_COMMON_HOME}}/share/hadoop/mapreduce",
              "{{HADOOP_COMMON_HOME}}",
              "{{HADOOP_HDFS_HOME}}",
              "{{HADOOP_YARN_HOME}}",
              "{{HADOOP_MAPRED_HOME}}",
              "{{HADOOP_COMMON_HOME}}/../hadoop-mapreduce")
          .map(folder -> folder + "/*," + folder + "/lib/*")
          .collect(Collectors.joining(","));

  private static final String MAP_DEFAULT = MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS;

  /**
   * The keys that hold each container's own options, and what Hadoop uses when they are not set.
   */
  private static final Map<String, String> OPTION_KEYS =
      Map.of(
          MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "",
          MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, MAP_DEFAULT,
          MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, MAP_DEFAULT);

  private ContainerSetup() {}

  /**
   * Sets what the user and the site have not.
   *
   * @param opens packages of {@code java.base} that the job needs opened, beside Hadoop's own
   */
  public static void apply(Configuration conf, List<String> opens) {
    Configurations.offer(
        conf, MRConfig.MAPREDUCE_APP_SUBMISSION_CROSS_PLATFORM, "true", Configurations.HOWDAH);
    Configurations.offer(
        conf, MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, classpath(conf), Configurations.HOWDAH);
    // Hadoop's default is that of the client's own system, which may be Windows.
    Configurations.offer(
        conf,
        MRJobConfig.MR_AM_ADMIN_USER_ENV,
        "LD_LIBRARY_PATH={{HADOOP_COMMON_HOME}}/lib/native",
        Configurations.HOWDAH);
    // Only a NodeManager of 3.4 or later expands the variable that Hadoop would put in the command.
    conf.set(MRJobConfig.MAPREDUCE_JVM_ADD_OPENS_JAVA_OPT, "false", Configurations.HOWDAH);
    addJvmOptions(conf, jvmOptions(opens));
  }

  /** Options that open the packages on Java 17, and that Java 8 passes over. */
  public static String jvmOptions(List<String> opens) {
    return "-XX:+IgnoreUnrecognizedVMOptions "
        + Opens.flags(Stream.concat(Stream.of("java.lang"), opens.stream()).distinct().toList());
  }

  /** Adds options for every container, ahead of the user's own, which therefore win. */
  public static void addJvmOptions(Configuration conf, String options) {
    OPTION_KEYS.keySet().forEach(key -> addOptions(conf, key, options));
  }

  /** The same for the application master alone. */
  public static void addMasterOptions(Configuration conf, String options) {
    addOptions(conf, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, options);
  }

  private static void addOptions(Configuration conf, String key, String options) {
    String present = Objects.requireNonNullElse(conf.getRaw(key), OPTION_KEYS.get(key));
    if (!present.contains(options)) {
      conf.set(
          key,
          (options + " " + present).strip(),
          Configurations.isChosen(conf, key) ? null : Configurations.HOWDAH);
    }
  }

  /**
   * Drops the RPC engines that this client's connections noted, since older clusters lack their
   * classes.
   */
  public static void dropClientClasses(Configuration conf) {
    conf.getPropsWithPrefix("rpc.engine.")
        .keySet()
        .forEach(protocol -> conf.unset("rpc.engine." + protocol));
  }

  private static String classpath(Configuration conf) {
    String archive = conf.getTrimmed(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "");
    if (archive.isEmpty()) {
      return FRAMEWORK_CLASSPATH;
    }
    // Hadoop unpacks the site's framework archive under its fragment, or else under its file name.
    String link =
        archive.substring(Math.max(archive.lastIndexOf('#'), archive.lastIndexOf('/')) + 1);
    return Stream.concat(
            Stream.of("{{HADOOP_CONF_DIR}}"),
            Stream.of(
                    link,
                    link + "/hadoop",
                    link + "/" + link.replaceFirst("\\.(tar\\.gz|tgz|tar|zip)$", ""))
                .flatMap(
                    top ->
                        Stream.of("mapreduce", "common", "yarn", "hdfs")
                            .map(part -> "{{PWD}}/" + top + "/share/hadoop/" + part))
                .map(folder -> folder + "/*," + folder + "/lib/*"))
        .collect(Collectors.joining(",", "", ",{{PWD}}/" + link + "/*"));
  }
}
