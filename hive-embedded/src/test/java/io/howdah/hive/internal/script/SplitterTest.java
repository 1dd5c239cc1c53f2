package io.howdah.hive.internal.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitterTest {
  private static List<String> texts(String script) {
    return Splitter.split(ScriptText.of(script)).stream().map(Statement::written).toList();
  }

  private static String bound(String script, Object... values) {
    return Parameters.bind(Splitter.split(ScriptText.of(script)), Arrays.asList(values)).stream()
        .map(Statement::bound)
        .collect(Collectors.joining(";"));
  }

  @Provide
  Arbitrary<List<List<String>>> scripts() {
    return Arbitraries.of(
            "a",
            "';'",
            "'--'",
            "\"'\"",
            "'\\''",
            "'\\\\'",
            "`;\\`",
            "'/*'",
            "'\n-- x\n'",
            "/*+ hint */",
            "-- it's; \"\n",
            "/* ' ; -- */",
            "/* \n */",
            "--/*\n")
        .list()
        .ofMaxSize(6)
        .list()
        .ofMaxSize(4);
  }

  @Property(seed = "4", tries = 500)
  void anyMixOfQuotesAndCommentsSplitsAtTheRealSemicolons(
      @ForAll("scripts") List<List<String>> statements) {
    String script =
        statements.stream()
            .map(parts -> "x " + String.join(" ", parts))
            .collect(Collectors.joining(";"));
    List<String> expected =
        statements.stream()
            .map(
                parts ->
                    "x"
                        + parts.stream()
                            .filter(part -> !part.matches("(?s)(--|/\\* ).*"))
                            .collect(Collectors.joining()))
            .toList();

    assertThat(texts(script))
        .map(SplitterTest::dense)
        .isEqualTo(expected.stream().map(SplitterTest::dense).toList());
  }

  private static String dense(String text) {
    return text.replaceAll("\\s", "");
  }

  @Test
  void aStatementKnowsItsFirstLine() {
    assertThat(Splitter.split(ScriptText.of("-- a\r\n\r\nx 'b\nc'; /*\n*/ y;\rz")))
        .map(Statement::line)
        .containsExactly(3, 5, 6);
  }

  @Test
  void commandsKeepGlobsOptionsAndEscapedSemicolons() {
    assertThat(texts("dfs -ls /a/*/b; set a=--x --y -- why\n; set sep=\\;; dfs -ls /c/*"))
        .containsExactly("dfs -ls /a/*/b", "set a=--x --y", "set sep=;", "dfs -ls /c/*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'", "\"", "`", "/*"})
  void whatIsLeftOpenIsRefusedWithItsLine(String opening) {
    assertThatThrownBy(() -> texts("drop table t;\nselect " + opening + "a;\nselect 2"))
        .hasMessageContaining("line 2")
        .hasMessageContaining("never closed");
  }

  @Test
  void onlyABareQuestionMarkInHqlIsAPlaceholder() {
    assertThat(bound("dfs -ls a?; select '?', ? -- ?\n; select ?", 1, "a"))
        .isEqualToIgnoringWhitespace("dfs -ls a?; select '?', 1; select 'a'");
  }

  @Test
  void valuesThatCannotBeBoundAreRefused() {
    assertThatThrownBy(() -> bound("select ?, ?", 1))
        .hasMessageContaining("2 placeholders (?), and got 1");
    assertThatThrownBy(() -> bound("select ?", "\0" + "01")).hasMessageContaining("NUL");
    assertThatThrownBy(() -> bound("select ?", new Object()))
        .hasMessageContaining("java.lang.Object");
    assertThatThrownBy(() -> bound("select 1 not in (?)", List.of()))
        .hasMessageContaining("at least one value");
    assertThatThrownBy(() -> bound("select ?", new java.math.BigDecimal("0." + "1".repeat(39))))
        .hasMessageContaining("38 digits");
  }
}
