package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.DiagnosisTable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the code. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern SNIPPET = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

  static Stream<Path> pages() throws IOException {
    return Stream.concat(
        Stream.of(ROOT.resolve("README.md")), find(ROOT.resolve("docs"), ".*\\.md").stream());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everySnippetIsCodeThatTheBuildRunsAndEveryLinkLeadsSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    List<String> sources = new ArrayList<>();
    for (Path source : find(ROOT, "\\.\\./(examples/src|[^/]+/src/test)/.*\\.java")) {
      sources.add(withoutLayout(Files.readString(source)));
    }

    assertThat(SNIPPET.matcher(text).results().map(snippet -> snippet.group(1)))
        .filteredOn(
            snippet ->
                sources.stream().noneMatch(source -> source.contains(withoutLayout(snippet))))
        .as("snippets that are in no source file")
        .isEmpty();
    assertThat(
            Pattern.compile("]\\((?!http)([^)#]+)")
                .matcher(text)
                .results()
                .map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @Test
  void theConfigurationPageListsExactlyTheKeysWithTheirDefaults() throws IOException {
    Map<String, String> listed =
        Pattern.compile("(?m)^\\| `(howdah\\.[^`]+)` \\| (?:`([^`]*)`)?")
            .matcher(Files.readString(ROOT.resolve("docs/configuration.md")))
            .results()
            .collect(
                Collectors.toMap(row -> row.group(1), row -> Objects.toString(row.group(2), "")));

    assertThat(listed)
        .isEqualTo(
            Keys.all().values().stream()
                .collect(Collectors.toMap(Key::name, key -> Objects.toString(key.fallback(), ""))));
  }

  @Test
  void howdahKnowsEveryErrorTextThatTheTroubleshootingPageListsAsItsOwn() throws Exception {
    List<DiagnosisTable> tables = new ArrayList<>();
    StringBuilder messages = new StringBuilder();
    for (Path source : find(ROOT, "\\.\\./[^/]+/src/main/java/io/howdah/(?!benchmarks).*\\.java")) {
      String code = Files.readString(source).replaceAll("\"\\s*\\+ \"", "");
      messages.append(code.replaceAll("(?m)^\\s*(/?\\*|//).*", ""));
      if (code.contains("new DiagnosisTable(")) {
        tables.addAll(tablesIn(source));
      }
    }
    String page = Files.readString(ROOT.resolve("docs/troubleshooting.md"));
    String own =
        page.substring(page.indexOf("## Set-up"), page.indexOf("## Messages that are not"));

    assertThat(
            own.lines()
                .filter(line -> line.startsWith("| `"))
                .flatMap(
                    row -> Pattern.compile("`([^`]+)`").matcher(row.split(" \\| ")[0]).results())
                .map(text -> text.group(1)))
        .isNotEmpty()
        .filteredOn(text -> tables.stream().allMatch(table -> table.find(text).isEmpty()))
        .filteredOn(text -> messages.indexOf(text) < 0)
        .as("texts that no diagnosis matches and no message holds")
        .isEmpty();
  }

  private static List<DiagnosisTable> tablesIn(Path source) throws ReflectiveOperationException {
    String name =
        source.toString().replaceAll("[/\\\\]", ".").replaceAll(".*main\\.java\\.|\\.java$", "");
    List<DiagnosisTable> tables = new ArrayList<>();
    for (Field field : Class.forName(name).getDeclaredFields()) {
      if (field.getType() == DiagnosisTable.class && Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        tables.add((DiagnosisTable) field.get(null));
      }
    }
    return tables;
  }

  /** A page may leave out comments, and add its own. */
  private static String withoutLayout(String code) {
    return code.replaceAll("(?m)(^|\\s)//.*$", "").replaceAll("\\s+", "");
  }

  private static List<Path> find(Path folder, String pattern) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().replace('\\', '/').matches(pattern))
          .sorted()
          .toList();
    }
  }
}
