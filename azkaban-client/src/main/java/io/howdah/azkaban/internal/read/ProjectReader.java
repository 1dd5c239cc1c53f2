package io.howdah.azkaban.internal.read;

import io.howdah.Packaging;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.FlowFormat;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.check.ProjectCheck;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a folder or a zip, and tells its format as Azkaban's loader does. */
public final class ProjectReader {
  private static final Pattern NEAR_MISS = Pattern.compile("(?i).*\\.(job|flow)(\\s*|\\.txt)");

  private ProjectReader() {}

  public static AzkabanProject read(Path source) {
    String fileName = String.valueOf(source.toAbsolutePath().normalize().getFileName());
    String name = fileName.replaceFirst("(?i)\\.zip$", "");
    Origin whole = Origin.of(fileName, 0);
    Findings findings = new Findings();
    Map<String, Content> files = new HashMap<>();
    if (Files.isDirectory(source)) {
      new ProjectFiles(findings, files).addFolder("", source, whole);
    } else if (Files.exists(source)) {
      new ProjectFiles(findings, files).addZip(source, whole);
    } else {
      findings.error(
          whole, source.toAbsolutePath() + " does not exist. Name a project's folder or zip.");
    }
    findings.warningsOrThrow(name);

    boolean yaml =
        files.keySet().stream().anyMatch(path -> Definitions.is(Definitions.PROJECT, path));
    // A 1.0 job runs in its own folder, so a folder around the whole project changes nothing.
    String wrapper = wrapper(files.keySet());
    SortedMap<String, Content> definitions = new TreeMap<>();
    SortedMap<String, Content> resources = new TreeMap<>();
    files.forEach(
        (path, content) -> {
          if (Definitions.is(yaml ? Definitions.FLOW : Definitions.JOB, path)) {
            definitions.put(path, content);
          } else {
            reportIfDropped(path, yaml, findings);
            resources.put(yaml ? path : path.substring(wrapper.length()), content);
          }
        });
    if (definitions.isEmpty() && !findings.hasErrors()) {
      findings.error(
          whole,
          "there is no "
              + (yaml ? ".flow" : ".job")
              + " file, so Azkaban would have nothing to run.");
    }
    if (yaml && !wrapper.isEmpty() && resources.size() > 1) {
      findings.warn(
          whole,
          "all files are in "
              + wrapper
              + ", but Flow 2.0 jobs run above that folder. Zip its content, not the folder.");
    }
    ProjectCheck check = new ProjectCheck(resources, Map.of(), findings);
    List<FlowSpec> flows;
    if (yaml) {
      flows = FlowFilesReader.read(definitions, resources, findings);
      check.flows(flows, whole);
    } else {
      flows = new JobFilesReader(wrapper, resources, findings).read(definitions, check);
    }
    return new ProjectSpec(
        name,
        flows,
        Map.of(),
        resources,
        yaml ? FlowFormat.V2 : FlowFormat.V1,
        Packaging.defaults(),
        findings.warningsOrThrow(name));
  }

  /** The deepest folder that holds every file. */
  private static String wrapper(Set<String> paths) {
    String folder = paths.stream().findAny().map(Home::folderOf).orElse("");
    for (String path : paths) {
      while (!path.startsWith(folder)) {
        folder = Home.above(folder);
      }
    }
    return folder;
  }

  private static void reportIfDropped(String path, boolean yaml, Findings findings) {
    Origin file = Origin.of(path, 0);
    if (Definitions.is(Definitions.JOB, path)) {
      findings.error(
          file,
          "Azkaban ignores .job files in a project that has a .project file. Move the job into a"
              + " .flow file.");
    } else if (Definitions.is(Definitions.FLOW, path) && !yaml) {
      findings.error(
          file,
          "Azkaban ignores .flow files unless there is a .project file. Add one with the line"
              + " \"azkaban-flow-version: 2.0\".");
    } else if (NEAR_MISS.matcher(path).matches()) {
      findings.error(
          file,
          "Azkaban ignores this file: its name must end in .job or .flow, in lower case, and not"
              + " start with a dot. Rename it.");
    }
  }
}
