package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.contract.DesignRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.livy");
  }

  @Test
  void usesNoClassOfHadoopSparkOrScala() {
    module.forEach(
        type ->
            assertThat(type.getDirectDependenciesFromSelf())
                .allMatch(
                    use ->
                        use.getTargetClass().getBaseComponentType().isPrimitive()
                            || use.getTargetClass()
                                .getBaseComponentType()
                                .getName()
                                .matches(
                                    "(java|io\\.howdah|org\\.(slf4j|jspecify|apache\\.hc)|com\\.alibaba\\.fastjson2)\\..*")));
  }

  @Test
  void bringsOnlyHttpJsonAndTheLoggingApi() throws IOException {
    assertThat(artifacts("howdah-livy-client.brings"))
        .containsExactlyInAnyOrder(
            "fastjson2", "httpclient5", "httpcore5", "httpcore5-h2", "slf4j-api");
  }

  @Test
  void takesNoneOfItsOwnLibrariesForSparks() throws IOException {
    assertThat(artifacts("spark.provides"))
        .contains(
            "spark-core_2.12",
            "spark-sql_2.12",
            "spark-streaming_2.12",
            "scala-library",
            "jackson-databind")
        .filteredOn(artifacts("howdah-livy-client.brings")::contains)
        .containsExactly("slf4j-api");
  }

  private static List<String> artifacts(String catalog) throws IOException {
    return Files.readAllLines(Path.of("target/classes/META-INF/howdah", catalog)).stream()
        .map(line -> line.split("\t")[0])
        .toList();
  }
}
