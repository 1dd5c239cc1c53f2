package io.howdah.testkit.internal;

import io.howdah.HowdahException;
import io.howdah.testkit.MiniService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@code SPARK_HOME} that is made from Maven's jars. */
final class SparkHome {
  /** Spark's launcher prints a line, and then the command with a NUL after each word. */
  private static final String SUBMIT =
      """
      #!/usr/bin/env bash
      if [ "$1" = --version ]; then
        printf 'Spark version 3.5.5\\nUsing Scala version 2.12.18, Java\\n'
        exit
      fi
      command=()
      {
        read -r _
        while IFS= read -r -d '' word; do command+=("$word"); done
      } < <("$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \\
          -cp "$(echo "$SPARK_HOME"/jars/spark-launcher_*.jar)" \\
          org.apache.spark.launcher.Main org.apache.spark.deploy.SparkSubmit "$@")
      [ ${#command[@]} -gt 0 ] && exec "${command[@]}"
      """;

  /** A test's jobs live too briefly to gain from the optimizing compiler. */
  private static final String JVM =
      "-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.net.preferIPv4Stack=true";

  /** Spark opens these for each JVM that it starts, but for a standalone cluster's driver. */
  static final String OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.lang.reflect",
              "java.io",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "sun.nio.ch",
              "sun.nio.cs",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .collect(Collectors.joining(" "));

  /** Without a UTF-8 locale, a JVM turns the letters in its arguments to question marks. */
  private static final Map<String, String> EVERY_PROCESS =
      Map.of(
          "LC_ALL", System.getProperty("os.name").startsWith("Mac") ? "en_US.UTF-8" : "C.UTF-8",
          "SPARK_LOCAL_IP", "127.0.0.1",
          "SPARK_LOCAL_HOSTNAME", "localhost");

  private final Site site;
  private final Path home;

  SparkHome(Site site) {
    this.site = site;
    this.home = site.data("spark");
  }

  void writeScriptAndSettings() {
    Map<String, String> defaults = new TreeMap<>();
    defaults.put("spark.ui.enabled", "false");
    defaults.put("spark.sql.shuffle.partitions", "2");
    defaults.put("spark.executor.instances", "1");
    defaults.put("spark.cores.max", "2");
    // Or a job that asks for more executors than fit would wait 30 s for them.
    defaults.put("spark.scheduler.minRegisteredResourcesRatio", "0");
    defaults.put("spark.driver.defaultJavaOptions", JVM);
    defaults.put("spark.executor.defaultJavaOptions", JVM);
    defaults.put("spark.yarn.jars", "local:" + home.resolve("jars") + "/*");
    defaults.put("spark.yarn.maxAppAttempts", "1");
    EVERY_PROCESS.forEach(
        (name, value) -> {
          defaults.put("spark.yarn.appMasterEnv." + name, value);
          defaults.put("spark.executorEnv." + name, value);
        });
    defaults.putAll(site.plan().settingsOf(MiniService.LIVY));
    defaults.keySet().removeIf(key -> !key.startsWith("spark."));
    Site.write(home.resolve("conf/spark-defaults.conf"), properties(defaults));
    Site.write(
        home.resolve("conf/java-opts"),
        JVM
            + " "
            + OPENS
            + site.kdc().map(kdc -> " \"" + kdc.jvmOption() + "\"").orElse("")
            + " \"-Djava.io.tmpdir="
            + site.data("spark/tmp")
            + "\"\n");
    Site.write(home.resolve("RELEASE"), "");
    writeScript(home.resolve("bin/spark-submit"), SUBMIT);
  }

  static void writeScript(Path file, String text) {
    if (!Site.write(file, text).toFile().setExecutable(true)) {
      throw new HowdahException("Could not make " + file + " executable.");
    }
  }

  void linkJars() {
    Site.link(home.resolve("jars"), jars());
  }

  List<Path> jars() {
    return LockedClasspath.resolve("spark");
  }

  /** The folder of the site files, if there is an HDFS. */
  List<Path> hadoopConf() {
    return site.hadoop().map(HadoopServer::confDirectory).stream().toList();
  }

  Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>(EVERY_PROCESS);
    environment.put("SPARK_HOME", home.toString());
    environment.put("SPARK_SCALA_VERSION", "2.12");
    hadoopConf().forEach(folder -> environment.put("HADOOP_CONF_DIR", folder.toString()));
    return environment;
  }

  /** The text of a properties file, in ASCII, since Kafka reads Latin-1 and the others UTF-8. */
  static String properties(Map<String, String> settings) {
    Properties properties = new Properties();
    properties.putAll(settings);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      properties.store(text, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString(StandardCharsets.ISO_8859_1);
  }
}
