package io.howdah.internal.versions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.InvalidInputException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionCheckTest {
  @TempDir Path folder;

  @Test
  void acceptsPatchReleasesOfOneLineAndJarsWithVersionsOfTheirOwn() throws IOException {
    VersionCheck check =
        check(
            "hadoop-common-3.4.3.jar",
            "hadoop-hdfs-3.4.1-tests.jar",
            "hadoop-shaded-guava-1.5.0.jar",
            "hadoop-lzo-0.4.20.jar",
            "scala-library-2.12.18.jar",
            "scala-xml_2.12-2.1.0.jar",
            "kafka-clients-3.10.0.jar",
            "app.jar");

    assertThatCode(
            () ->
                check
                    .oneHadoop()
                    .oneScala()
                    .atLeast("kafka-clients", "3.4", "")
                    .before("kafka-clients", "4", "")
                    .atLeast("absent", "9", "")
                    .require())
        .doesNotThrowAnyException();
  }

  @Test
  void namesTheJarsAndTheFixOfEveryBrokenRuleInOneMessage() throws IOException {
    VersionCheck check =
        check(
                "hadoop-common-3.4.3.jar",
                "hadoop-client-api-3.3.4.jar",
                "scala-library-2.12.18.jar",
                "kafka_2.13-3.9.2.jar",
                "kafka-clients-0.10.2.1.jar",
                "antlr4-runtime-4.13.0.jar")
            .oneHadoop()
            .oneScala()
            .atLeast("kafka-clients", "3.4", "Use 3.9.2.")
            .before("antlr4-runtime", "4.10", "Use 4.9.3.");

    assertThatThrownBy(check::require)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(
            "The classpath has 4 problems",
            "Hadoop 3.3 (hadoop-client-api-3.3.4.jar) and Hadoop 3.4 (hadoop-common-3.4.3.jar)",
            "howdah-bom",
            "Scala 2.12 (scala-library-2.12.18.jar) and Scala 2.13 (kafka_2.13-3.9.2.jar)",
            "kafka-clients-0.10.2.1.jar is too old: 3.4 or later is needed. Use 3.9.2.",
            "antlr4-runtime-4.13.0.jar is too new");
  }

  @Test
  void looksInsideTheFatJarThatHoldsHowdah() throws IOException {
    URL fatJar =
        jar(
            "my app-1.0.jar",
            Map.of(
                "io/howdah/internal/versions/VersionCheck.class", "",
                "library.properties", "version.number=2.13.15",
                "META-INF/maven/org.apache.spark/spark-core_2.12/pom.properties", "version=3.5.5"));

    try (URLClassLoader loader = new URLClassLoader(new URL[] {fatJar}, null)) {
      assertThatThrownBy(VersionCheck.of(loader).oneScala()::require)
          .hasMessageContainingAll(
              "spark-core_2.12 3.5.5 in my app-1.0.jar", "scala-library 2.13.15 in my app-1.0.jar");
    }
  }

  private VersionCheck check(String... names) throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String name : names) {
      jars.add(jar(name, Map.of("empty", "")));
    }
    try (URLClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), null)) {
      return VersionCheck.of(loader);
    }
  }

  private URL jar(String name, Map<String, String> entries) throws IOException {
    Path jar = folder.resolve(name);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return jar.toUri().toURL();
  }
}
