package io.howdah.azkaban.internal.write;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.azkaban.internal.read.Definitions;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes Flow 2.0. */
final class FlowFilesWriter {
  private static final Logger LOG = LoggerFactory.getLogger(AzkabanProject.class);

  /** Flow 1.0 takes these from a flow's last job, and Flow 2.0 from the flow. */
  private static final List<String> EMAILS =
      List.of("notify.emails", "success.emails", "failure.emails", "override.emails");

  private final ProjectSpec project;
  private final ZipContent zip;
  private final Set<String> pinned = new TreeSet<>();

  FlowFilesWriter(ProjectSpec project, ZipContent zip) {
    this.project = project;
    this.zip = zip;
  }

  List<FlowSpec> write() {
    if (zip.files().keySet().stream()
        .noneMatch(path -> Definitions.is(Definitions.PROJECT, path))) {
      zip.add(
          "flow20.project",
          Content.of("azkaban-flow-version: 2.0\n"),
          Origin.of("flow20.project", 0));
    }
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setSplitLines(false);
    // The SnakeYAML 1.18 in Azkaban refuses some characters, such as emoji, unless they are
    // escaped.
    options.setAllowUnicode(false);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    Yaml yaml = new Yaml(options);
    for (FlowSpec flow : project.specs()) {
      zip.add(flow.name() + Definitions.FLOW, Content.of(yaml.dump(document(flow))), flow.origin());
    }
    if (!pinned.isEmpty()) {
      LOG.warn(
          "Flow 2.0 has no properties for a folder. In project {}, {} are now set on the jobs,"
              + " where parameters and outputs cannot override them.",
          project.name(),
          pinned);
    }
    return project.specs();
  }

  private Map<String, Object> document(FlowSpec flow) {
    Map<String, String> config =
        new TreeMap<>(
            Layers.common(
                flow.allJobs()
                    .map(JobSpec::home)
                    .distinct()
                    .map(home -> project.defaults(flow, home))
                    .toList()));
    for (JobSpec job : flow.specs()) {
      if (job.origin().isJobFile() && job.name().equals(flow.name())) {
        Map<String, String> all =
            Layers.merge(project.defaults(flow, job.home()), job.properties());
        EMAILS.stream()
            .filter(all::containsKey)
            .forEach(key -> config.put(key, requireNonNull(all.get(key))));
      }
    }
    Map<String, Object> document = new LinkedHashMap<>();
    if (!flow.trigger().isEmpty()) {
      document.put("trigger", flow.trigger());
    }
    if (!config.isEmpty()) {
      document.put("config", config);
    }
    document.put("nodes", nodes(flow, config));
    return document;
  }

  private List<Object> nodes(FlowSpec flow, Map<String, String> inherited) {
    List<Object> nodes = new ArrayList<>();
    for (JobSpec job : flow.specs()) {
      Map<String, Object> node = new LinkedHashMap<>();
      node.put("name", job.name());
      node.put("type", job.type());
      if (!job.dependencies().isEmpty()) {
        node.put("dependsOn", new ArrayList<>(job.dependencies()));
      }
      job.condition().ifPresent(condition -> node.put("condition", condition));
      Map<String, String> config = Libraries.config(job, "", inherited);
      FlowSpec inner = job.inner();
      if (inner == null && !job.type().equals(JobTypes.NOOP)) {
        zip.move(job, "");
      }
      if (inner == null) {
        job.home()
            .shared()
            .forEach(
                (key, value) -> {
                  if (!inherited.containsKey(key) && config.putIfAbsent(key, value) == null) {
                    pinned.add(key);
                  }
                });
      }
      if (!config.isEmpty()) {
        node.put("config", config);
      }
      if (inner != null) {
        node.put("nodes", nodes(inner, Layers.merge(inherited, config)));
      }
      nodes.add(node);
    }
    return nodes;
  }
}
