package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.example.flows.Greeter;
import io.howdah.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
  @TempDir Path dir;

  @Test
  void reportsEveryErrorOfJobFilesWithItsFileAndLine() throws IOException {
    Path project =
        folder(
            dir,
            "a.job",
            "type=noop\ndependencies=b",
            "b.job",
            "type=noop\n# note\ndependencies=a",
            "extract.job",
            "command=true",
            "gap.job",
            "type=command\ncommand=true\ncommand.1=true\ncommand.3=true",
            "load.job",
            "type=noop\ndependencies=extrakt",
            "lost.job",
            "type=flow\nflow.name=lod",
            "self.job",
            "type=flow\nflow.name=self",
            "sub/gap.job",
            "type=noop",
            "twice.job",
            "type=command\ncommand=one\ncommand=two\nXmx=lots");

    assertThat(problems(project))
        .containsExactly(
            "a.job:2: these jobs wait for one another in a cycle: a -> b -> a. Remove one of the"
                + " dependencies.",
            "extract.job:1: job \"extract\" has no type. Give it one, such as command.",
            "gap.job:4: job \"gap\" has command.3, which Azkaban never runs: it counts from"
                + " command.1, and stops at the missing command.2. Renumber the commands.",
            "load.job:2: job \"load\" depends on \"extrakt\", which does not exist. Did you mean"
                + " \"extract\"?",
            "lost.job:2: job \"lost\" embeds the flow \"lod\", which does not exist. Did you mean"
                + " \"load\"?",
            "self.job:2: job \"self\" embeds a flow in itself: self -> self. Break the cycle.",
            "sub/gap.job:1: job \"gap\" is a duplicate: that name is taken at gap.job:1. Rename"
                + " one.",
            "twice.job:3: \"command\" is also set in line 2, which Azkaban drops in silence. Remove"
                + " one.",
            "twice.job:4: job \"twice\" has Xmx=\"lots\", which Azkaban cannot read. Write it as in"
                + " 512M.");
  }

  @Test
  void reportsEveryErrorOfAFlowFileWithItsLine() throws IOException {
    String yaml =
        """
        nodes:
          - name: a
            type: noop
            dependOn: [b]
          - name: b
            type: noop
            dependsOn: [b]
            condition: ${a:n} >= 1
          - name: c
            type: command
            dependsOn: a
            config:
              command: [echo, hi]
              dependencies: a
          - name: a
            type: flow
        """;

    assertThat(problems(folder(dir, "p.project", FLOW_20, "f.flow", yaml)))
        .anyMatch(
            problem -> problem.matches("f.flow:4: .*\"dependOn\".*Did you mean \"dependsOn\"\\?"))
        .anyMatch(problem -> problem.matches("f.flow:7: .*cycle: b -> b.*"))
        .anyMatch(problem -> problem.matches("f.flow:8: .*>= or <=.*"))
        .anyMatch(problem -> problem.startsWith("f.flow:11: dependsOn must be a list"))
        .anyMatch(problem -> problem.startsWith("f.flow:13: command must be text"))
        .anyMatch(problem -> problem.matches("f.flow:14: .*shapes a flow only in a .job file.*"))
        .anyMatch(problem -> problem.matches("f.flow:15: .*duplicate.*f.flow:2.*"))
        .anyMatch(problem -> problem.matches("f.flow:15: .*has no jobs.*"));
  }

  @Test
  void aFlowWrittenInJavaIsReportedByItsSourceLine() {
    int line = new Throwable().getStackTrace()[0].getLineNumber();
    FlowJob load = FlowJob.noop("load").after("extrakt");

    InvalidProjectException refusal =
        catchThrowableOfType(
            InvalidProjectException.class, () -> project(FlowJob.noop("extract"), load, load));

    assertThat(refusal)
        .hasMessageContaining("Did you mean \"extract\"?")
        .hasMessageContaining("duplicate");
    assertThat(refusal.details())
        .allMatch(
            problem ->
                problem.isError()
                    && problem.file().equals("CheckTest.java")
                    && problem.line() == line + 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '^',
      textBlock =
          """
          type=command;command=cat a | wc                   → shell syntax "|"
          type=command;command=echo a >out                  → shell syntax ">"
          type=command;command=true && false                → shell syntax "&&"
          type=command;command=echo $HOME                   → shell syntax "$HOME"
          type=command;command=cd /tmp                      → shell syntax "cd"
          type=command;command=A=1 env                      → shell syntax "A="
          type=command;command=rm *.tmp                     → shell syntax "*"
          type=command;command=echo it's                    → never closed
          type=command;command=echo ""                      → empty argument
          type=command;command=echo $(date +%F)             → JEXL
          type=command;command=echo ${day}                  → uses ${day}, which the project does not define
          type=command;command=echo ${azkaban.flow.start.date} → uses ${azkaban.flow.start.date}
          type=command;command=sh bin/rum.sh                → Did you mean "bin/run.sh"?
          type=command;command=bin/run.sh                   → no right to execute
          type=command;comand=true                          → Is "comand" misspelt?
          type=noop;retries=two                             → retries="two"
          type=noop;dependency=b                            → Did you mean "dependencies"?
          type=noop;Xmx=4G                                  → more than 2G
          type=comand;command=true                          → Did you mean "command"?
          type=hive                                         → has no "hive.script"
          type=hive;hive.script=q.hql                       → needs "q.hql"
          type=hive;hive.query.01=select 1                  → has no "azk.hive.action"
          type=java                                         → has no "job.class"
          type=javaprocess;java.class=com.example.Gone      → in no jar of the project
          """)
  void whatMayStillWorkAtRunTimeIsAWarning(String lines, String expected) throws IOException {
    AzkabanProject project =
        AzkabanProject.read(folder(dir, "a.job", lines.replace(';', '\n'), "bin/run.sh", ""));

    assertThat(warnings(project))
        .singleElement()
        .asString()
        .matches("a.job:\\d: warning: .*")
        .contains(expected);
  }

  @Test
  void soundJobsGetNoWarning() {
    AzkabanProject project =
        AzkabanProject.builder("p")
            .property("day", "${azkaban.flow.start.day}")
            .resource("res/input", "")
            .resource("run.sh", "")
            .flow(
                flow(
                    "f",
                    FlowJob.command(
                            "a",
                            "sh -c 'cat a | wc > $OUT && cd x' ${day} $(1 + 1) http://h/?a=1&b=2")
                        .then("bash ./run.sh"),
                    FlowJob.command("b", List.of("echo", "|", "$HOME", "${x}", "$(date)", "it's")),
                    FlowJob.hive("c", "load data local inpath 'res/input' into table t"),
                    FlowJob.java("d", Greeter.class).after("a").when("all_done && ${a:rows} > 0")))
            .build();

    assertThat(project.warnings()).isEmpty();
  }

  @Test
  void filesThatAzkabanWouldPassOverAreErrors() throws IOException {
    assertThat(
            problems(
                folder(
                    dir,
                    "a.job",
                    "type=noop",
                    "b.JOB",
                    "",
                    "c.job.txt",
                    "",
                    ".d.job",
                    "",
                    "e.flow",
                    "")))
        .extracting(problem -> problem.substring(0, problem.indexOf(" ignores")))
        .containsExactly(
            ".d.job: Azkaban", "b.JOB: Azkaban", "c.job.txt: Azkaban", "e.flow: Azkaban");
    assertThat(problems(folder(dir, "p.project", FLOW_20, "a.job", "type=noop")))
        .singleElement()
        .asString()
        .contains("ignores .job files");
    assertThat(problems(folder(dir, "readme", "")))
        .singleElement()
        .asString()
        .contains("no .job file");
    assertThat(problems(folder(dir, "a.job", "type=hive\nhive.query.1=select 1")).get(0))
        .contains("hive.query.1, which Azkaban skips");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "azkaban-flow-version: 2", "azkaban-flow-version: '2.0'", "version: 2.0"})
  void aProjectFileThatAzkabanRefusesIsAnError(String text) throws IOException {
    Path project = folder(dir, "p.project", text, "f.flow", "nodes: [{name: a, type: noop}]");

    assertThat(problems(project)).singleElement().asString().startsWith("p.project");
    assertThatThrownBy(() -> Oracle.load(project)).hasMessageContaining("azkaban-flow-version");
  }

  @Test
  void aChainOfTenThousandJobsNeedsNoDeepStack() {
    List<FlowJob> chain =
        IntStream.range(0, 10_000)
            .mapToObj(i -> FlowJob.noop("j" + i).after("j" + (i + 1) % 10_000))
            .toList();

    assertThatThrownBy(() -> project(chain.toArray(FlowJob[]::new)))
        .hasMessageContaining("j28 -> j29 -> (9970 more) -> j0");
  }

  @Test
  void argumentsThatAzkabanCannotSayAreRefused() {
    assertThatThrownBy(() -> FlowJob.command("a", List.of("echo", "", "a\0b")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("argument 1 is empty")
        .hasMessageContaining("argument 2 holds a NUL");
  }
}
