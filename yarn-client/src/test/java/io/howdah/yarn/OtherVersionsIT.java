package io.howdah.yarn;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.Parsing;
import com.example.WithLibraries;
import io.howdah.CheckReport;
import io.howdah.Packaging;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.RunAssert;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One client, with no setting, against each line of Hadoop that people run. */
@Tag("compat")
class OtherVersionsIT {
  @TempDir static Path java8Classes;

  @BeforeAll
  static void compileForJava8() {
    int exit =
        java.util.spi.ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "--release",
                "8",
                "-proc:none",
                "-nowarn",
                "-d",
                java8Classes.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "src/test/java/com/example/Parsing.java",
                "src/test/java/com/example/WithLibraries.java");
    assertThat(exit).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.7.7", "2.10.2", "3.2.4", "3.3.6", "3.5.0"})
  void givesResultsCountersLogsAndDiagnoses(String version) {
    boolean onJava8 = !version.equals("3.5.0");
    MiniCluster.Builder builder =
        MiniCluster.builder().services(MiniService.YARN).hadoopVersion(version);
    if (onJava8) {
      builder.hadoopJavaHome(
          Path.of(requireNonNull(System.getenv("JAVA8_HOME"), "Set JAVA8_HOME to a JDK 8")));
    }
    Packaging project = Packaging.defaults().include(java8Classes);
    try (MiniCluster mini = builder.start();
        Yarn yarn = Yarn.connect(mini.config())) {
      Jobs small = new Jobs(yarn);
      Jobs large = new Jobs(yarn);
      YarnRun smallRun =
          yarn.submit(
              small.doing("2", "1").mapper(Parsing.class).overwrite().packaging(project).build());
      YarnRun largeRun =
          yarn.submit(
              large
                  .doing("x".repeat(17 << 20))
                  .mapper(WithLibraries.class)
                  .packaging(project)
                  .build());
      YarnRun failing =
          yarn.submit(new Jobs(yarn).doing("one").mapper(Parsing.class).packaging(project).build());
      List<String> followed = new ArrayList<>();
      smallRun.followLogs(followed::add);

      RunAssert.assertThat(smallRun).succeeds().hasLogged("parsing 2");
      assertThat(followed)
          .containsOnlyOnce("[01_000001 stdout] parsing 1")
          .noneMatch(line -> line.startsWith("[howdah: gap"));
      assertThat(small.result()).containsExactly("1\t1", "2\t2");
      assertThat(Jobs.ranInOneJvm(smallRun)).isTrue();
      RunAssert.assertThat(largeRun).succeeds().hasLogged("[01_000003 syslog]");
      assertThat(large.result()).containsExactly("guava\tnew", "jdbc\tH2");
      assertThat(largeRun.counters().findCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue())
          .isEqualTo(2);
      RunAssert.assertThat(failing)
          .failsWith("NumberFormatException", "at com.example.Parsing.map(Parsing.java:");
      if (onJava8) {
        RunAssert.assertThat(yarn.submit(new Jobs(yarn).doing("print").build()))
            .failsWith("the cluster's Java is older", "61");
      }
      CheckReport report = yarn.check();
      assertThat(report.passed()).as("%s", report).containsEntry("Hadoop version", version);
      assertThat(report.failed()).isEmpty();
    }
  }
}
