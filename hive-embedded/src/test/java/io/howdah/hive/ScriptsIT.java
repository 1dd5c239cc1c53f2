package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.howdah.internal.pack.ReproducibleZip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsIT extends InTemporaryHive {
  private static final String SCRIPT =
      """
      -- it's a comment; with a semicolon
      set hivevar:greeting=你好; /* another's; */
      select '${greeting};', "--", 'two
      lines' -- don't stop
      ;
      select `a;b` from (select '${day}' `a;b`) t""";

  @Test
  void aScriptGivesTheSameResultHoweverItWasSaved() throws IOException {
    for (String saved :
        List.of(
            SCRIPT,
            SCRIPT + ";\n",
            "\uFEFF" + SCRIPT.replace("\n", "\r\n"),
            SCRIPT + "\n-- that's all",
            SCRIPT + ";;  /* end */ ")) {
      hive.runScript(write("etl.hql", saved), Map.of("day", "周六"));

      assertThat(printed()).isEqualTo("你好;\t--\ttwo\nlines\n周六\n");
    }
  }

  @Test
  void aFileThatIsNotUtf8IsRefused() throws IOException {
    Path gbk = Files.write(folder.resolve("gbk.hql"), "select '你好'".getBytes("GBK"));

    assertThatThrownBy(() -> hive.runScript(gbk)).hasMessageContaining("gbk.hql is not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${day}",
        "${hivevar:day}",
        "${hiveconf:day}",
        "${env:NO_SUCH_DAY}",
        "${system:day}",
        "${ day }"
      })
  void aVariableWithNoValueEmptiesNoTable(String variable) throws IOException {
    lines("kept", "2027-01-02");

    assertThat(
            failureOf(
                "insert overwrite table kept select * from kept where line = '" + variable + "'"))
        .hasMessageContaining(variable + " has no value");
    assertThat(hive.query("select * from kept")).hasSize(1);
  }

  @Test
  void variablesHaveAnEscapeAndLastForTheirScriptOnly() {
    HiveScript script =
        HiveScript.builder()
            .text("select '${a}', '${hiveconf:b}', '$\\{a}' -- ${in a comment}")
            .hivevar("a", 1)
            .hiveconf("b", 2)
            .build();

    assertThat(hive.query(script).get(0).values()).containsExactly("1", "2", "${a}");
    assertThat(hive.query(script.toBuilder().hivevar("a", 3).build()).get(0).values())
        .containsExactly("3", "2", "${a}");
    assertThat(failureOf("select '${a}${hiveconf:b}'"))
        .hasMessageContaining("${a}, ${hiveconf:b} have no value");
    assertThat(failureOf("set b=2; select '${b}'")).hasMessageContaining("write ${hiveconf:b}");
  }

  @Test
  void anErrorNamesItsScriptLineAndStatement() throws IOException {
    write("inner.hql", "create table t (a int);\n\n-- note\nselect a,\n  nope\nfrom t;");
    Path outer = write("outer.hql", "select 1;\nsource inner.hql;\nselect 2");

    HqlException failure = catchThrowableOfType(HqlException.class, () -> hive.runScript(outer));

    assertThat(failure.script()).isEqualTo("inner.hql");
    assertThat(failure.line()).isEqualTo(5);
    assertThat(failure.statement()).isEqualTo("select a,\n  nope\nfrom t");
    assertThat(failure)
        .hasMessageContaining(
            "inner.hql failed at line 5: the tables in scope have no column nope");
    assertThat(printed()).isEqualTo("1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "selec 1|not valid HQL",
        "select * from nope|there is no table nope",
        "select nope(1)|there is no function nope",
        "use nope|there is no database nope",
        "create temporary function f as 'com.example.Nope'|the class com.example.Nope is not on",
        "set hive.exec.reducers.max=many|expects INT",
        "source nope.hql|There is no file",
        "dfs -nope|dfs has no command",
        "!echo hi|allowShell()"
      })
  void aMistakeIsExplained(String hql, String explanation) {
    assertThat(failureOf(hql)).hasMessageContaining(explanation);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select shout(line) from words",
        "select shout(line) from words order by 1",
        "select shout(max(line)) from words",
        "select 1 from words a join (select shout(line) s from words) b on a.line = b.s join (select shout(line) s from words) c on a.line = c.s"
      })
  void aFailedTaskGivesItsOwnException(String query) throws IOException {
    lines("words", "a", "boom");
    hive.execute("create temporary function shout as 'com.example.hive.Shout'");

    assertThat(failureOf(query))
        .hasMessageContaining("IllegalStateException: cannot shout boom")
        .hasMessageContaining("at com.example.hive.Shout.evaluate")
        .hasMessageNotContaining("return code");
  }

  @Test
  void exitEndsTheScriptOnly() {
    hive.execute("select 1; EXIT; select 2");
    hive.execute("select 3");

    assertThat(printed()).isEqualTo("1\n3\n");
  }

  @Test
  void aResourceSourcesItsNeighbour() {
    hive.runScript(HiveScript.builder().resource("hql/main.hql").build());

    assertThat(printed()).isEqualTo("from the neighbour\n");
  }

  @Test
  void aScriptThatSourcesItselfIsStopped() throws IOException {
    Path script = write("self.hql", "source self.hql");

    assertThatThrownBy(() -> hive.runScript(script)).hasMessageContaining("in a circle");
  }

  @Test
  void setKeepsDoubleDashesAndResetBringsBackTheSessionsValue() {
    hive.execute(
        "set opts=-Xmx1g --add-opens=a/b; set opts; set hive.fetch.task.caching=true; reset; set hive.fetch.task.caching");

    assertThat(printed()).isEqualTo("opts=-Xmx1g --add-opens=a/b\nhive.fetch.task.caching=false\n");
  }

  @Test
  void aSecretThatIsSetStaysOutOfErrors() {
    assertThat(failureOf("set my.password=hunter2${nope}")).hasMessageNotContaining("hunter2");
  }

  @Test
  void dfsPrintsToTheSession() throws IOException {
    write("a b.txt", "one\n");
    hive.execute(
        "dfs -cat "
            + folder
            + "/*.txt; dfs -head '"
            + folder
            + "/a b.txt'; dfs -mkdir "
            + folder
            + "/made");

    assertThat(printed()).isEqualTo("one\none\n");
    assertThat(folder.resolve("made")).isDirectory();
  }

  @Test
  void theShellRunsOnRequest() {
    try (EmbeddedHive trusting = EmbeddedHive.builder(hive.config()).out(out).allowShell().open()) {
      trusting.execute("!echo hi");
    }

    assertThat(printed()).isEqualTo("hi\n");
  }

  @Test
  void addJarReachesTheTasks() throws IOException {
    Path source =
        write(
            "Twice.java",
            "public class Twice { public static String of(String s) { return s + s; } }");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", folder.toString(), source.toString()))
        .isZero();
    Path jar = folder.resolve("twice.jar");
    ReproducibleZip.write(
        jar, Map.of("Twice.class", () -> Files.newInputStream(folder.resolve("Twice.class"))));
    lines("words", "a", "b");

    assertThat(
            hive.query(
                String.class,
                "add jar " + jar + "; select reflect('Twice', 'of', line) r from words order by r"))
        .containsExactly("aa", "bb");
  }
}
