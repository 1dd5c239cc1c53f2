package io.howdah.azkaban;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.howdah.ClusterConfig;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Makes the folders, zips and flows of the tests. */
final class Fixtures {
  static final ClusterConfig NO_CLUSTER = ClusterConfig.builder().user("etl").build();
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final String FLOW_20 = "azkaban-flow-version: 2.0\n";

  private Fixtures() {}

  /** A new folder with these paths and texts, in turn. */
  static Path folder(Path parent, String... pathsAndTexts) throws IOException {
    Path folder = Files.createTempDirectory(parent, "project");
    for (int i = 0; i < pathsAndTexts.length; i += 2) {
      Path file = folder.resolve(pathsAndTexts[i]);
      Files.createDirectories(file.getParent());
      Files.writeString(file, pathsAndTexts[i + 1]);
    }
    return folder;
  }

  /** A new zip with these entries and texts, in turn. */
  static Path zip(Path parent, String... namesAndTexts) throws IOException {
    Path zip = Files.createTempFile(parent, "project", ".zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        out.putNextEntry(new ZipEntry(namesAndTexts[i]));
        out.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
    return zip;
  }

  static Map<String, String> entries(Path zip) throws IOException {
    Map<String, String> entries = new TreeMap<>();
    try (ZipFile file = new ZipFile(zip.toFile())) {
      for (ZipEntry entry : file.stream().filter(each -> !each.isDirectory()).toList()) {
        entries.put(entry.getName(), new String(file.getInputStream(entry).readAllBytes(), UTF_8));
      }
    }
    return entries;
  }

  static Flow flow(String name, FlowJob... jobs) {
    return Flow.builder(name).jobs(List.of(jobs)).build();
  }

  /** A project "p" with one flow "f". */
  static AzkabanProject project(FlowJob... jobs) {
    return AzkabanProject.of("p", flow("f", jobs));
  }

  static FlowJob shell(String name, String script) {
    return FlowJob.command(name, List.of("sh", "-c", script));
  }

  /** A job that passes on this JSON. */
  static FlowJob outputs(String name, String json) {
    return shell(name, "echo '" + json + "' > \"$JOB_OUTPUT_PROP_FILE\"");
  }

  static List<String> problems(Path project) {
    return catchThrowableOfType(InvalidProjectException.class, () -> AzkabanProject.read(project))
        .problems();
  }

  static List<String> warnings(AzkabanProject project) {
    return project.warnings().stream().map(Object::toString).toList();
  }

  static void assumeUtf8Locale() {
    assumeTrue(Charset.defaultCharset().equals(UTF_8), "processes get only ASCII in this locale");
  }
}
