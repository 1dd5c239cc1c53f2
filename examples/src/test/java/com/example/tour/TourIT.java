package com.example.tour;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.Demo;
import com.example.Programs;
import com.example.WithEveryService;
import io.howdah.ClusterConfig;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.streaming.Kafka;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

@WithEveryService
@EnabledForJreRange(maxVersion = 22, disabledReason = "Hive and Spark refuse a cluster there")
class TourIT {
  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void printsItsProgressAndTheReportAndNothingElse(ClusterConfig cluster, @TempDir Path folder)
      throws Exception {
    String output =
        Programs.run(
            cluster,
            folder,
            "-Ddemo=tour",
            "-Dlogback.configurationFile=logback.xml",
            "-cp",
            System.getProperty("java.class.path"),
            Demo.class.getName());

    // The bar draws over itself, and only its last state stays on the screen.
    String screen = output.replaceAll("\r[^\n]*\r", "").replaceAll(" +\n", "\n");
    // The JVM itself says so if this machine's environment gives it options.
    assertThat(screen.replaceAll("(NOTE: )?Picked up \\w+_OPTIONS.*\n", ""))
        .isEqualTo(
            """
            1. Kafka has 1100 orders, some of them twice.
            2. A stream has landed 1100 orders in HDFS.
            3. An Azkaban flow runs MapReduce, and then Hive and Spark.
            Flow "report" (local run 1) [##############################] 100% SUCCEEDED

            Distinct orders (MapReduce)
              1000
            Revenue by region (Hive)
              east\t126709
              north\t124189
              south\t125869
              west\t125029
            Largest orders (Spark, through Livy)
              east\torder-709\t1008
              east\torder-409\t1007
              east\torder-109\t1006
            """);
    try (Kafka kafka = Kafka.connect(cluster);
        ClusterFiles files = ClusterFiles.connect(cluster)) {
      assertThat(kafka.topics()).noneMatch(topic -> topic.contains("howdah-tour"));
      assertThat(files.list("/tmp"))
          .noneMatch(file -> file.getPath().getName().contains("howdah-tour"));
    }
  }
}
