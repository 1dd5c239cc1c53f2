package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.RunState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTest {
  @TempDir Path dir;

  @Test
  void aJobFileAsPeopleSaveItIsReadAsMeantAndWrittenSoThatAzkabanAgrees() throws IOException {
    Path folder =
        folder(
            dir,
            "a.job",
            "type=noop",
            "b.job",
            "type=noop",
            "env.properties",
            "\uFEFFcity=北京\r\n# 注释\r\n",
            "c.job",
            "\uFEFFtype=command \r\n# 加载数据\r\ncommand=echo 你好\r\ndependencies = a, b ,\r\n");

    AzkabanProject project = AzkabanProject.read(folder);

    assertThat(warnings(project))
        .containsExactly(
            "c.job:1: warning: the value of \"type\" ends in a space, which Azkaban keeps. Remove"
                + " it.");
    List<Object> meant =
        List.of(
            "command",
            Set.of("a", "b"),
            Optional.empty(),
            Map.of("command", "echo 你好", "city", "北京"));
    for (FlowFormat format : FlowFormat.values()) {
      assertThat(Oracle.load(OracleTest.unpacked(project, format, dir)))
          .containsEntry("c:c", meant);
    }
  }

  @Test
  void aValueThatIsNotUtf8IsNamedButSuchACommentDoesNoHarm() throws IOException {
    Path folder = folder(dir);
    Files.writeString(
        folder.resolve("a.job"), "# 注释\ntype=command\ncommand=echo hi", Charset.forName("GBK"));
    assertThat(AzkabanProject.read(folder).flow("a").job("a").properties())
        .containsEntry("command", "echo hi");

    Files.writeString(
        folder.resolve("a.job"), "type=command\ncommand=echo 数据", Charset.forName("GBK"));
    Files.writeString(folder.resolve("b.job"), "type=noop\nx=1\n", Charset.forName("UTF-16"));
    assertThat(problems(folder))
        .containsExactly(
            "a.job:2: this line is not UTF-8 text. Save it with the encoding UTF-8.",
            "b.job:1: this line is not UTF-8 text. Save it with the encoding UTF-8.");
  }

  @Test
  void aFlowFileMayHaveAMarkCrlfAndAnchors() throws IOException {
    String yaml =
        """
        \uFEFFconfig: &shared
          n: 010
          none:
        nodes:
        - name: a
          type: noop
          config:
            <<: *shared
            city: 北京\s
        """
            .replace("\n", "\r\n");

    Flow flow =
        AzkabanProject.read(folder(dir, "p.project", "\uFEFF" + FLOW_20, "f.flow", yaml)).flow("f");

    assertThat(flow.job("a").properties()).isEqualTo(Map.of("n", "010", "none", "", "city", "北京"));
  }

  @Test
  void zipsFromMacosAndWindowsGiveTheSameProject() throws IOException {
    String job = "type=command\ncommand=sh bin/run.sh";
    AzkabanProject clean = AzkabanProject.read(zip(dir, "a.job", job, "bin/run.sh", ""));
    AzkabanProject mac =
        AzkabanProject.read(
            zip(
                dir,
                "etl/",
                "",
                "etl/a.job",
                job,
                "etl/bin/run.sh",
                "",
                "etl/.DS_Store",
                "",
                "__MACOSX/etl/._a.job",
                "\0\5"));
    AzkabanProject windows =
        AzkabanProject.read(zip(dir, "etl\\a.job", job, "etl\\bin\\run.sh", ""));

    assertThat(List.of(mac, windows))
        .allSatisfy(
            project -> {
              assertThat(project.flows()).isEqualTo(clean.flows());
              assertThat(project.resources()).containsExactly("bin/run.sh");
            });
    assertThat(mac.warnings()).isEmpty();
    assertThat(warnings(windows)).singleElement().asString().contains("backslashes");
  }

  @Test
  void aWrappingFolderHidesResourcesFromFlow20() throws IOException {
    Path zip =
        zip(
            dir,
            "etl/p.project",
            FLOW_20,
            "etl/run.sh",
            "",
            "etl/f.flow",
            "nodes: [{name: a, type: command, config: {command: sh run.sh}}]");

    assertThat(warnings(AzkabanProject.read(zip)))
        .anyMatch(warning -> warning.contains("Zip its content"))
        .anyMatch(warning -> warning.contains("needs \"run.sh\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../evil.sh", "a/../../evil.sh", "/evil.sh", "..\\evil.sh", "C:\\evil.sh"})
  void anEntryThatLeavesItsFolderIsRefused(String name) throws IOException {
    assertThat(problems(zip(dir, "a.job", "type=noop", name, "")))
        .anyMatch(problem -> problem.contains("leaves the project's folder"));
    assertThatThrownBy(
            () ->
                AzkabanProject.builder("p")
                    .flow(flow("f", FlowJob.noop("a")))
                    .resource(name, "")
                    .build())
        .hasMessageContaining("leaves the project's folder");
  }

  @ParameterizedTest
  @CsvSource({"2000000000, past the limit", "3, does not match its stated size"})
  void aZipIsHeldToTheSizesThatItStates(int stated, String expected) throws IOException {
    Path zip = zip(dir, "a.job", "type=noop");
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(zip)).order(ByteOrder.LITTLE_ENDIAN);
    int directory = bytes.getInt(bytes.limit() - 6);
    Files.write(zip, bytes.putInt(directory + 24, stated).array());

    assertThat(problems(zip)).singleElement().asString().contains(expected);
  }

  static Stream<List<String>> yamlPastALimit() {
    String doubling =
        IntStream.range(1, 26)
            .mapToObj(
                i ->
                    "- &n%d {name: a, type: flow, nodes: [*n%d, *n%d]}\n"
                        .formatted(i, i - 1, i - 1))
            .collect(Collectors.joining("", "nodes:\n- &n0 {name: a, type: noop}\n", ""));
    return Stream.of(
        List.of("#\n".repeat(6 << 20), "limit of 10 MiB"),
        List.of("config: {a: " + "x".repeat(2 << 20) + "}", "limit of 1 MiB"),
        List.of("nodes: &all [{name: a, type: flow, nodes: *all}]", "limit of 100 levels"),
        List.of("nodes: " + "[".repeat(500), "Nesting Depth"),
        List.of(doubling, "with its aliases"),
        List.of("nodes:\n- name: a\n\ttype: noop", "f.flow:3: this is not valid YAML"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("yamlPastALimit")
  void yamlThatIsBrokenOrPastALimitIsRefused(List<String> textAndProblem) throws IOException {
    assertThat(problems(folder(dir, "p.project", FLOW_20, "f.flow", textAndProblem.get(0))))
        .singleElement()
        .asString()
        .contains(textAndProblem.get(1));
  }

  @Test
  void anEmptyFolderIsKeptForTheJobsThatWriteThere() throws IOException {
    Path folder = folder(dir, "a.job", "type=command\ncommand=touch out/deep/file");
    Files.createDirectories(folder.resolve("out/deep"));
    AzkabanProject.read(folder).write(dir.resolve("p.zip"), FlowFormat.V2);

    AzkabanProject project = AzkabanProject.read(dir.resolve("p.zip"));

    assertThat(project.resources()).containsExactly("flow20.project", "out/deep/");
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      assertThat(local.submit(project, "a").await(PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
    }
  }

  @Test
  void aBadEscapeIsAnErrorEvenInAFileThatNoJobGets() throws IOException {
    Path folder = folder(dir, "a.job", "type=noop", "conf/app.properties", "home=C:\\users");

    assertThat(problems(folder)).singleElement().asString().startsWith("conf/app.properties: ");
    assertThatThrownBy(() -> Oracle.load(folder)).hasMessageContaining("Malformed");
  }

  @Test
  void whatIsNoProjectIsNamed() throws IOException {
    assertThat(problems(dir.resolve("gone"))).singleElement().asString().contains("does not exist");
    assertThat(problems(Files.writeString(dir.resolve("a.job"), "type=noop")))
        .singleElement()
        .asString()
        .contains("neither a folder nor a sound zip");
  }
}
