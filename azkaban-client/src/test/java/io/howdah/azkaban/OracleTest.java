package io.howdah.azkaban;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import azkaban.jobExecutor.ProcessJob;
import azkaban.utils.Props;
import azkaban.utils.PropsUtils;
import azkaban.utils.Utils;
import io.howdah.HowdahException;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.CommandLine;
import io.howdah.azkaban.internal.model.Variables;
import io.howdah.azkaban.internal.read.PropertiesFile;
import io.howdah.internal.Folders;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.zip.ZipFile;
import net.jqwik.api.*;

/** Azkaban's own code reads what Howdah writes as it was meant, and both read files alike. */
class OracleTest {
  private static final String SEED = "6";

  @Property(tries = 120, seed = SEED)
  void azkabanReadsEveryProjectAsItWasMeant(@ForAll("projects") AzkabanProject project)
      throws IOException {
    Path scratch = Folders.temporary("oracle");
    try {
      Map<String, List<Object>> meant = Oracle.describe(project);
      Path v2 = unpacked(project, FlowFormat.V2, scratch);
      assertThat(Oracle.load(v2)).isEqualTo(meant);
      assertThat(Oracle.describe(AzkabanProject.read(v2))).isEqualTo(meant);

      Path v1 = unpacked(project, FlowFormat.V1, scratch);
      Map<String, List<Object>> loaded = Oracle.load(v1);
      assertThat(loaded).containsAllEntriesOf(meant);
      loaded.forEach(
          (path, job) -> {
            if (path.startsWith("flow") && !meant.containsKey(path)) {
              assertThat(job.get(0)).as("the type of the added %s", path).isEqualTo("noop");
            }
          });
      AzkabanProject read = AzkabanProject.read(v1);
      assertThat(Oracle.describe(read)).isEqualTo(loaded);
      assertThat(Oracle.load(unpacked(read, FlowFormat.V1, scratch))).isEqualTo(loaded);
      assertThat(Oracle.load(unpacked(read, FlowFormat.V2, scratch))).isEqualTo(loaded);
    } finally {
      Folders.delete(scratch);
    }
  }

  @Property(tries = 1000, seed = SEED)
  void argumentsInAListSurviveSubstitutionAndSplitting(
      @ForAll("argumentLists") List<String> arguments) {
    Props props =
        props(FlowJob.command("job", arguments).property("x", "substituted").properties());

    // The server resolves twice: when it builds the job, and when the job runs.
    String command = PropsUtils.resolveProps(PropsUtils.resolveProps(props)).get("command");

    assertThat(ProcessJob.partitionCommandLine(command)).containsExactlyElementsOf(arguments);
  }

  @Property(tries = 1000, seed = SEED)
  void commandsAreSplitAsAzkabanSplitsThem(@ForAll("texts") String line) {
    assertThat(CommandLine.split(line)).containsExactly(ProcessJob.partitionCommandLine(line));
  }

  @Property(tries = 500, seed = SEED)
  void propertiesResolveAsInAzkaban(@ForAll("templates") Map<String, String> properties) {
    Object theirs;
    try {
      theirs = PropsUtils.resolveProps(props(properties)).getFlattened();
    } catch (RuntimeException refused) {
      assertThatThrownBy(() -> Variables.resolve(properties, false))
          .isInstanceOf(HowdahException.class);
      return;
    }
    assertThat(Variables.resolve(properties, false)).isEqualTo(theirs);
  }

  @Property(tries = 3000, seed = SEED)
  void propertiesFilesAreReadAsTheJdkReadsThem(@ForAll("files") String text) throws IOException {
    Findings findings = new Findings();
    Map<String, String> ours = new PropertiesFile("a.job", Content.of(text), findings).values();

    Properties theirs = new Properties();
    try {
      theirs.load(new StringReader(text));
    } catch (IllegalArgumentException malformed) {
      assertThat(findings.hasErrors()).isTrue();
      return;
    }
    assertThat(ours).isEqualTo(theirs);
  }

  @Property(tries = 300, seed = SEED)
  void aConditionThatPassesTheCheckPassesAzkabansLoader(@ForAll("conditions") String condition)
      throws IOException {
    Path scratch = Folders.temporary("oracle");
    try {
      Path folder =
          Fixtures.folder(
              scratch,
              "p.project",
              Fixtures.FLOW_20,
              "f.flow",
              "nodes:\n"
                  + "- {name: a, type: noop}\n"
                  + "- {name: b, type: noop, dependsOn: [a], condition: \""
                  + condition
                  + "\"}\n- {name: c, type: noop, dependsOn: [b]}\n");
      Map<String, List<Object>> ours;
      try {
        ours = Oracle.describe(AzkabanProject.read(folder));
      } catch (InvalidProjectException refused) {
        assertThatThrownBy(() -> Oracle.load(folder)).hasMessageContaining("Invalid condition");
        return;
      }
      assertThat(Oracle.load(folder)).isEqualTo(ours);
    } finally {
      Folders.delete(scratch);
    }
  }

  private static Props props(Map<String, String> values) {
    Props props = new Props();
    props.putAll(values);
    return props;
  }

  static Path unpacked(AzkabanProject project, FlowFormat format, Path scratch) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "unpacked");
    Path zip = Path.of(folder + ".zip");
    project.write(zip, format);
    try (ZipFile file = new ZipFile(zip.toFile())) {
      Utils.unzip(file, folder.toFile());
    }
    return folder;
  }

  @Provide
  Arbitrary<String> texts() {
    return pieces(
        6, "a", "B7", " ", "  ", "'", "\"", "\\", "\\u", "\n", "\r\n", "\t", "=", ":", ": ", "#",
        " #", "!", "${x}", "$(1+1)", "$", "{", "(", "数据", "é", "😀", "\u0085", "\u2028", "\uFEFF",
        "\u0001", "null", "~", "true", "010", "1e3", "<<", "- ", "&", "*", "|", ">", "%", ",",
        "---");
  }

  @Provide
  Arbitrary<List<String>> argumentLists() {
    return texts().filter(text -> !text.isEmpty()).list().ofMinSize(1).ofMaxSize(5);
  }

  @Provide
  Arbitrary<Map<String, String>> templates() {
    return Arbitraries.maps(
            Arbitraries.of("a", "b", "c.d"),
            pieces(
                3,
                "1",
                "x",
                " ",
                "${a}",
                "${b}",
                "${c.d}",
                "${h:v}",
                "$(2*3)",
                "$(7/2)",
                "$('a'+1)",
                "$(1+$(2))",
                "$(${b}+1)",
                "$(date)",
                "$(date +%F)",
                "$(",
                ")"))
        .ofMaxSize(3);
  }

  @Provide
  Arbitrary<String> files() {
    return pieces(
        14, "a", "bc", " ", "\t", "=", ":", "\n", "\r\n", "\r", "\\\\", "x\\\n", "x\\\r\n", "\\ ",
        "\\=", "\\n", "\\u4e2d", "\\u4", "#", "!", "数");
  }

  @Provide
  Arbitrary<String> conditions() {
    Arbitrary<String> operand =
        Arbitraries.of(
            "${a:k}",
            "${a:k}",
            "!${a:k}",
            "${c:k}",
            "${z:k}",
            "${k}",
            "'x y'",
            "'a>b'",
            "12",
            "-1",
            "1.5",
            "true",
            "all_done",
            "ONE_FAILED",
            "(1)");
    return Combinators.combine(
            operand,
            Arbitraries.of(" == ", "!=", " > ", "<", " >= ", "<=", " && ", " || "),
            operand)
        .as((a, b, c) -> a + b + c);
  }

  @Provide
  Arbitrary<AzkabanProject> projects() {
    return Combinators.combine(texts().list().ofSize(20), Arbitraries.longs())
        .as(
            (texts, seed) -> {
              Random random = new Random(seed);
              AzkabanProject.Builder project =
                  AzkabanProject.builder("p").resource("res/input", "data");
              share(texts, random, project::property);
              AtomicInteger names = new AtomicInteger();
              for (int i = random.nextInt(3); i >= 0; i--) {
                project.flow(flow("flow" + i, 2, texts, random, names));
              }
              return project.build();
            });
  }

  private static Flow flow(
      String name, int depth, List<String> texts, Random random, AtomicInteger count) {
    Flow.Builder flow = Flow.builder(name);
    share(texts, random, flow::property);
    List<String> names = new ArrayList<>();
    for (int i = random.nextInt(5); i >= 0; i--) {
      String next =
          List.of("job", "a b", "1.", "x#", "no=").get(random.nextInt(5)) + count.incrementAndGet();
      FlowJob job =
          switch (random.nextInt(depth > 0 ? 6 : 5)) {
            case 0 ->
                FlowJob.command(next, "echo " + texts.get(0))
                    .then("true")
                    .retries(2, Duration.ofSeconds(3));
            case 1 -> FlowJob.hive(next, "select 1 " + texts.get(1), "select 2").asUser("etl");
            case 2 -> FlowJob.javaProcess(next, "com.example.Main", "x" + texts.get(2));
            case 3 -> FlowJob.noop(next);
            case 4 -> FlowJob.of(next, "spark");
            default ->
                FlowJob.flow(
                    next, flow("inner" + count.incrementAndGet(), depth - 1, texts, random, count));
          };
      Map<String, String> own = new HashMap<>();
      share(texts, random, own::put);
      flow.job(
          job.properties(own)
              .after(names.stream().filter(each -> random.nextBoolean()).toArray(String[]::new)));
      names.add(next);
    }
    return flow.build();
  }

  private static void share(List<String> texts, Random random, BiConsumer<String, String> set) {
    for (int i = random.nextInt(3); i > 0; i--) {
      set.accept(texts.get(random.nextInt(4)), texts.get(random.nextInt(texts.size())));
    }
  }

  private static Arbitrary<String> pieces(int most, String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(most).map(list -> String.join("", list));
  }
}
