package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.Shipment;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import io.howdah.yarn.YarnRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.examples.terasort.TeraSort;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;

@WithMiniCluster(MiniService.YARN)
class ProgramsTest {
  @Test
  void theConfigProgram() {
    Map<String, Object> mapFromSpring = Collections.singletonMap("dfs.replication", 3);

    ClusterConfig cluster = ClusterConfig.load();
    ClusterConfig other = cluster.toBuilder().user("alice").set("dfs.replication", "1").build();
    ClusterConfig byHand =
        ClusterConfig.builder()
            .hdfs("hdfs://master:9000")
            .yarn("master")
            .livy("http://master:8998")
            .kafka("master:9092")
            .setAll(mapFromSpring)
            .build();

    assertThat(cluster.describe())
        .contains("howdah.hdfs = hdfs://master:9000", "dfs.replication = 2");
    assertThat(other.user()).isEqualTo("alice");
    assertThat(byHand.get("dfs.replication")).contains("3");
  }

  @Test
  void theMapReduceProgram(ClusterConfig cluster) throws Exception {
    try (Yarn yarn = Yarn.connect(cluster)) {
      yarn.files().writeString("/test/words.txt", "to be or not to be");
      YarnJob job =
          YarnJob.builder()
              .name("word count")
              .mapper(WordCountMapper.class)
              .reducer(WordCountReducer.class)
              .input("/test/words.txt")
              .output("/test/counts")
              .overwrite()
              .build();
      YarnRun run = yarn.submit(job);
      run.await();
      List<String> counts = yarn.files().readLines("/test/counts");

      assertThat(counts).containsExactly("be\t2", "not\t1", "or\t1", "to\t2");
      Shipment shipment = yarn.shipment(job);
      assertThat(shipment.entries())
          .containsExactly(
              "com/example/Main.class",
              "com/example/ProgramsTest.class",
              "com/example/WordCountMapper.class",
              "com/example/WordCountReducer.class");
      assertThat(shipment.libraries())
          .containsExactlyInAnyOrder(
              "words-1.jar", "hadoop-mapreduce-examples-3.4.2.jar", "guava-33.4.8-jre.jar");

      Job plain = yarn.newJob("existing code");
      FileInputFormat.addInputPaths(plain, "/test/words.txt");
      FileOutputFormat.setOutputPath(plain, new org.apache.hadoop.fs.Path("/test/copy"));
      yarn.submit(plain).await();
      assertThat(yarn.files().readLines("/test/copy")).containsExactly("0\tto be or not to be");

      yarn.files().writeString("/in/rows", row('b') + row('a'));
      yarn.runTool(new TeraSort(), "/in", "/out");
      assertThat(yarn.files().readString("/out")).isEqualTo(row('a') + row('b'));
    }
  }

  private static String row(char letter) {
    return String.join("", Collections.nCopies(100, String.valueOf(letter)));
  }

  @Test
  void underExecJava() throws IOException {
    assertThat(Files.readAllLines(Paths.get("target/exec-java.txt")))
        .containsExactlyInAnyOrder(
            "com/example/Main.class",
            "com/example/WordCountMapper.class",
            "com/example/WordCountReducer.class",
            "words-1.jar",
            "guava-33.4.8-jre.jar",
            "a\t2",
            "b\t1");
  }

  @Test
  void asAFatJar(ClusterConfig cluster) throws Exception {
    List<String> command =
        new ArrayList<>(
            Arrays.asList(System.getProperty("java.home") + "/bin/java", "-cp", "target/fat.jar"));
    cluster.asMap().forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.addAll(Arrays.asList(Main.class.getName(), "target/fat-jar.txt"));

    int exit =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(new File("target/fat-jar.log"))
            .start()
            .waitFor();

    assertThat(exit).as("%s", Files.readAllLines(Paths.get("target/fat-jar.log"))).isZero();
    assertThat(Files.readAllLines(Paths.get("target/fat-jar.txt")))
        .filteredOn(line -> !line.matches("com/google/(common|thirdparty)/.*|META-INF/proguard/.*"))
        .containsExactly(
            "com/example/Main.class",
            "com/example/WordCountMapper.class",
            "com/example/WordCountReducer.class",
            "com/example/words/Words.class",
            "a\t2",
            "b\t1");
  }
}
