package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.example.Etl;
import com.example.Plain;
import com.example.ShowConfig;
import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.Packaging;
import io.howdah.Shipment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LivyBatchTest {
  @Test
  void reportsAllMistakesAtOnce() {
    LivyBatch.Builder batch =
        LivyBatch.builder().name("ETL").executorMemory("4 gigs").driverCores(0);

    assertThat(catchThrowableOfType(InvalidInputException.class, batch::build))
        .hasMessageStartingWith("Batch \"ETL\" has 3 problems")
        .hasMessageContainingAll(
            "it has no file", "executorMemory is \"4 gigs\"", "driverCores is 0");
  }

  static Stream<Object[]> mistakes() {
    return Stream.of(
        mistake(batch -> batch.file("etl.jar"), "pass a java.nio.file.Path"),
        mistake(batch -> batch.file("C:\\jobs\\etl.jar"), "pass a java.nio.file.Path"),
        mistake(batch -> batch.file(Path.of("no such.jar")), "not a file that can be read"),
        mistake(batch -> batch.jars(Path.of("target")), "not a file that can be read"),
        mistake(batch -> batch.jars("hdfs:///a.jar,hdfs:///b.jar"), "Spark splits at commas"),
        mistake(batch -> batch.files("/a/rates.csv", "/b/rates.csv"), "two files named rates.csv"),
        mistake(batch -> batch.files("/a#b#c"), "not a URI"),
        mistake(batch -> batch.driverMemory("4096"), "with a unit"),
        mistake(batch -> batch.driverMemory("1.5g"), "whole number"),
        mistake(batch -> batch.conf("spark.executor.memory", "4 gigs"), "with a unit"),
        mistake(batch -> batch.numExecutors(-1), "at least 0"),
        mistake(batch -> batch.className("com/example/Etl"), "full name"),
        mistake(batch -> batch.name(" "), "one line of text"),
        mistake(batch -> batch.queue("a\nb"), "one line of text"),
        mistake(batch -> batch.proxyUser("a b"), "a user name"),
        mistake(batch -> batch.conf("spark.master", "yarn"), "livy.spark.master, in livy.conf"),
        mistake(batch -> batch.conf("spark.a=b", "c"), "holds a space or a ="),
        mistake(batch -> batch.executorCores(2).conf("spark.executor.cores", "4"), "Keep one"),
        mistake(batch -> batch.args("a\0b"), "NUL"),
        mistake(batch -> batch.idempotencyKey(""), "key is empty"),
        mistake(batch -> batch.packaging(Packaging.defaults()), "only changes what mainClass"),
        mistake(batch -> batch.mainClass(Etl.class), "one or the other"));
  }

  private static Object[] mistake(UnaryOperator<LivyBatch.Builder> change, String message) {
    return new Object[] {message, change};
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("mistakes")
  void namesEachMistake(String message, UnaryOperator<LivyBatch.Builder> change) {
    LivyBatch.Builder batch = change.apply(LivyBatch.builder().file("hdfs:///etl.jar"));

    assertThat(catchThrowableOfType(InvalidInputException.class, batch::build).problems())
        .singleElement()
        .asString()
        .contains(message);
  }

  @Test
  void refusesAClassWithNoMainAndAFileThatSparkWouldSplit(@TempDir Path dir) throws IOException {
    LivyBatch.Builder batch =
        LivyBatch.builder().mainClass(String.class).files(Files.createFile(dir.resolve("a,b.csv")));

    assertThatThrownBy(batch::build)
        .hasMessageContainingAll("public static void main", "Rename the file");
  }

  @Test
  void doesNotChangeOnceBuilt() {
    LivyBatch.Builder builder =
        LivyBatch.builder()
            .file("hdfs:///apps/etl.jar")
            .args("a")
            .conf("spark.password", "hunter2");
    LivyBatch batch = builder.build();

    builder.args("b").name("other");
    LivyBatch longer = batch.toBuilder().args("c").build();

    assertThat(batch.args()).containsExactly("a");
    assertThat(longer.args()).containsExactly("a", "c");
    assertThat(batch).hasToString("LivyBatch[etl.jar]");
  }

  @Test
  void shipsHowdahOnlyToAJobThatCallsItAndSparkNever() {
    try (Livy livy = Livy.connect(ClusterConfig.builder().livy("http://127.0.0.1:1").build())) {
      Shipment etl = livy.shipment(LivyBatch.builder().mainClass(Etl.class).build());
      Shipment calling = livy.shipment(LivyBatch.builder().mainClass(ShowConfig.class).build());
      Shipment more =
          livy.shipment(
              LivyBatch.builder()
                  .mainClass(Plain.class)
                  .packaging(Packaging.defaults().include("gson-*.jar"))
                  .build());

      assertThat(etl.entries())
          .contains("com/example/Etl.class")
          .doesNotContain("io/howdah/ClusterConfig.class");
      assertThat(etl.libraries()).isEmpty();
      assertThat(etl.leftBehind())
          .containsEntry("spark-core_2.12-3.5.5.jar", "the cluster provides it");
      assertThat(calling.toString())
          .containsPattern("(class jar +io/howdah/ClusterConfig|library +howdah-core)");
      assertThat(more.libraries()).singleElement().asString().startsWith("gson-");
    }
  }

  @Test
  void refusesTwoProxyUsers() {
    try (Livy livy = Livy.connect(ClusterConfig.builder().livy("http://127.0.0.1:1").build())) {
      assertThatThrownBy(
              () ->
                  livy.as("alice")
                      .submit(LivyBatch.builder().file("/etl.jar").proxyUser("bob").build()))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("Keep one");
    }
  }
}
