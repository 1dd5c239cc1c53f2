package io.howdah.azkaban;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Agrees with Azkaban's loader on the projects in the folder that {@code -Dazkaban.samples} names.
 */
@EnabledIfSystemProperty(named = "azkaban.samples", matches = ".+")
class SamplesTest {
  static List<Path> samples() throws IOException {
    try (Stream<Path> entries = Files.list(Path.of(System.getProperty("azkaban.samples")))) {
      return entries.filter(Files::isDirectory).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void readsAndConvertsWhatAzkabanAcceptsAndRefusesTheRest(Path sample, @TempDir Path scratch)
      throws IOException {
    Map<String, List<Object>> theirs;
    try {
      theirs = Oracle.load(sample);
    } catch (RuntimeException refused) {
      assertThat(Fixtures.problems(sample).get(0)).matches("\\S+:\\d+: (?!warning).*");
      return;
    }
    AzkabanProject project = AzkabanProject.read(sample);

    assertThat(Oracle.describe(project)).isNotEmpty().isEqualTo(theirs);
    assertThat(Oracle.load(OracleTest.unpacked(project, project.format(), scratch)))
        .isEqualTo(theirs);
    assertThat(Oracle.load(OracleTest.unpacked(project, FlowFormat.V2, scratch))).isEqualTo(theirs);
  }
}
