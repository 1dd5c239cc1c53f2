package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.junit.jupiter.api.Test;

class SessionIT extends OnKafka {
  @Test
  void theCallersSessionKeepsItsSettingsAndStaysOpen() {
    // This also opens the packages that Spark needs, as the caller's own flags would.
    Streaming.open(config).close();
    kafka.send(topic, List.of("a", "a"));
    try (SparkSession own =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "localhost")
            .config("spark.sql.warehouse.dir", root.toUri().toString())
            .getOrCreate()) {
      var before = own.conf().getAll();
      assertThatThrownBy(() -> Streaming.open(config))
          .hasMessageContaining("Streaming.open(config, spark)");

      try (Streaming streaming = Streaming.open(config, own)) {
        Dataset<Row> counts = streaming.lines(topic).groupBy("value").count();
        streaming
            .submit("own", counts.writeStream().outputMode("complete").format("memory"))
            .awaitCaughtUp(PATIENCE);
      }

      assertThat(own.table("own").first().getLong(1)).isEqualTo(2);
      assertThat((Object) own.conf().getAll()).isEqualTo(before);
      assertThat(own.streams().active()).isEmpty();
    }
  }

  @Test
  void theConfigWinsOverHowdahAndSparkSubmitOverTheConfig() {
    ClusterConfig given =
        withHdfs.toBuilder()
            .set("spark.master", "local[1]")
            .set("spark.ui.retainedJobs", "7")
            .set("spark.sql.shuffle.partitions", "3")
            .build();
    Map<String, String> submitted =
        Map.of("spark.master", "local[3]", "spark.sql.shuffle.partitions", "5");
    submitted.forEach(System::setProperty);
    try (Streaming streaming = Streaming.open(given)) {
      assertThat(streaming.spark().sparkContext().master()).isEqualTo("local[3]");
      assertThat(streaming.spark().conf().get("spark.sql.shuffle.partitions")).isEqualTo("5");
      assertThat(streaming.spark().conf().get("spark.ui.retainedJobs")).isEqualTo("7");
      Configuration hadoop = streaming.spark().sparkContext().hadoopConfiguration();
      assertThat(hadoop.get("fs.defaultFS")).isEqualTo(config.get("howdah.hdfs").orElseThrow());
      assertThat(hadoop.get("mapreduce.fileoutputcommitter.algorithm.version")).isEqualTo("1");
      assertThatThrownBy(() -> Streaming.open(config))
          .hasMessageContaining("other values of [spark.master, spark.ui.retainedJobs]");
    } finally {
      submitted.keySet().forEach(System::clearProperty);
    }
  }

  @Test
  void sparksOwnLimitOnADStreamsRateHolds() {
    kafka.send(topic, numbers(0, 5));
    List<Long> sizes = new CopyOnWriteArrayList<>();
    try (Streaming streaming =
        Streaming.open(with("spark.streaming.kafka.maxRatePerPartition", "10"))) {
      JavaDStream<String> lines = streaming.dstream(topic, topic, Duration.ofMillis(100));
      lines.foreachRDD(batch -> sizes.add(batch.count()));
      streaming.submit(lines).awaitCaughtUp(PATIENCE);
    }

    assertThat(sizes).startsWith(2L).allMatch(size -> size <= 2);
  }

  @Test
  void aLocalConfigKeepsCheckpointsUnderItsDirectory() {
    ClusterConfig local =
        ClusterConfig.local(root).toBuilder()
            .kafka(config.get("howdah.kafka").orElseThrow())
            .build();
    Streaming streaming = Streaming.open(local);
    try (streaming) {
      streaming
          .submit("q", streaming.toCallback(streaming.lines(topic), (batch, id) -> {}))
          .awaitCaughtUp(PATIENCE);
    }

    assertThat(root.resolve("checkpoints/q/commits/0")).exists();
    assertThatThrownBy(() -> streaming.lines(topic)).hasMessageContaining("closed");
  }

  @Test
  void tasksShareTheDriversCodeAndSeeAJarThatIsAdded() throws IOException {
    Path jar = root.resolve("added.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("added"));
    }
    try (Streaming streaming = Streaming.open(config)) {
      JavaRDD<Integer> task =
          JavaSparkContext.fromSparkContext(streaming.spark().sparkContext())
              .parallelize(List.of(1), 1);
      // Spark keeps generated code by this loader.
      assertThat(task.map(each -> System.identityHashCode(loader())).first())
          .isEqualTo(System.identityHashCode(loader()));

      streaming.spark().sparkContext().addJar(jar.toString());
      assertThat(task.map(each -> loader().getResource("added") != null).first()).isTrue();
    }
  }

  private static ClassLoader loader() {
    return Thread.currentThread().getContextClassLoader();
  }

  @Test
  void jarsThatDoNotFitAreNamedBeforeSparkStarts() throws IOException {
    List<URL> strays = new ArrayList<>();
    for (String name :
        List.of(
            "spark-sql-kafka-0-10_2.13-3.3.1.jar",
            "hadoop-client-api-3.3.4.jar",
            "kafka-clients-2.8.1.jar")) {
      try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(root.resolve(name)))) {
        jar.putNextEntry(new ZipEntry("empty"));
      }
      strays.add(root.resolve(name).toUri().toURL());
    }
    ClassLoader before = loader();
    try (URLClassLoader loader = new URLClassLoader(strays.toArray(URL[]::new), before)) {
      Thread.currentThread().setContextClassLoader(loader);

      assertThatThrownBy(() -> Streaming.open(config))
          .hasMessageContainingAll(
              "4 problems",
              "Scala 2.13 (spark-sql-kafka-0-10_2.13-3.3.1.jar)",
              "Spark 3.3 (spark-sql-kafka-0-10_2.13-3.3.1.jar) and Spark 3.5",
              "Hadoop 3.3 (hadoop-client-api-3.3.4.jar)",
              "kafka-clients-2.8.1.jar is too old");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }
}
