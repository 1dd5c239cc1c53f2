package io.howdah.azkaban.internal.read;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads Flow 2.0: a {@code .project} file, and a {@code .flow} file for each flow. */
final class FlowFilesReader {
  private static final String VERSION = "azkaban-flow-version";
  private static final List<String> FIELDS =
      List.of("name", "type", "config", "dependsOn", "condition", "nodes", "trigger");

  private final YamlFile yaml;
  private final String path;

  private FlowFilesReader(String path, Findings findings) {
    this.yaml = new YamlFile(path, findings);
    this.path = path;
  }

  static List<FlowSpec> read(
      SortedMap<String, Content> flowFiles,
      SortedMap<String, Content> resources,
      Findings findings) {
    Set<String> folders = new HashSet<>();
    resources.forEach(
        (path, content) -> {
          if (Definitions.is(Definitions.PROJECT, path)) {
            FlowFilesReader reader = new FlowFilesReader(path, findings);
            reader.yaml.read(content, reader::version);
            if (!folders.add(Home.folderOf(path))) {
              findings.error(
                  Origin.of(path, 0), "Azkaban allows only one .project file. Remove this one.");
            }
          }
        });
    List<FlowSpec> flows = new ArrayList<>();
    flowFiles.forEach(
        (path, content) -> {
          FlowFilesReader reader = new FlowFilesReader(path, findings);
          reader.yaml.read(content, reader::flow).ifPresent(flows::add);
        });
    return flows;
  }

  /** Azkaban compares with the number 2.0, so neither 2 nor "2.0" will do. */
  private boolean version(Node root) {
    Node version = yaml.mapping(root, "the file").get(VERSION);
    boolean right =
        version instanceof ScalarNode scalar
            && scalar.isPlain()
            && scalar.getValue().matches("2\\.0*");
    if (!right) {
      yaml.error(
          version == null ? root : version,
          "Azkaban needs exactly the line \"" + VERSION + ": 2.0\" here.");
    }
    return right;
  }

  private FlowSpec flow(Node root) {
    String name = Definitions.nameOf(path);
    Map<String, Node> fields = yaml.fields(root, "a flow", FIELDS);
    ignored(fields, "the top of a flow file", "dependsOn", "condition");
    if (fields.containsKey("name") && !yaml.text(fields.get("name"), "name").equals(name)) {
      yaml.error(
          requireNonNull(fields.get("name")),
          "Azkaban ignores this name, and calls the flow \""
              + name
              + "\" after its file. Remove it.");
    }
    Map<String, Node> config = yaml.mapping(fields.get("config"), "config");
    return new FlowSpec(
        name,
        jobs(fields),
        yaml.texts(config),
        TriggerReader.read(yaml, fields.get("trigger")),
        origin(root, fields, config));
  }

  private List<JobSpec> jobs(Map<String, Node> fields) {
    return yaml.nested(
        () -> yaml.list(fields.get("nodes"), "nodes").stream().map(this::job).toList());
  }

  private JobSpec job(Node node) {
    Map<String, Node> fields = yaml.fields(node, "a node", FIELDS);
    String name = yaml.text(fields.get("name"), "name");
    String type = yaml.text(fields.get("type"), "type");
    Map<String, Node> config = yaml.mapping(fields.get("config"), "config");
    Origin origin = origin(node, fields, config);
    FlowSpec inner = null;
    ignored(fields, "a node", "trigger");
    if (type.equals(JobTypes.FLOW)) {
      inner = new FlowSpec(name, jobs(fields), Map.of(), Map.of(), origin);
    } else {
      ignored(fields, "a node whose type is not flow", "nodes");
    }
    List<String> dependencies = new ArrayList<>();
    yaml.list(fields.get("dependsOn"), "dependsOn")
        .forEach(each -> dependencies.add(yaml.text(each, "a dependency")));
    Node condition = fields.get("condition");
    return new JobSpec(
        name,
        type,
        yaml.texts(config),
        dependencies,
        YamlFile.isNull(condition)
            ? Optional.empty()
            : Optional.of(yaml.text(condition, "condition")),
        inner,
        null,
        Home.TOP,
        origin);
  }

  private void ignored(Map<String, Node> fields, String place, String... keys) {
    for (String key : keys) {
      Node value = fields.get(key);
      if (!YamlFile.isNull(value)) {
        yaml.error(
            requireNonNull(value),
            "Azkaban ignores \"%s\" in %s. Move or remove it.".formatted(key, place));
      }
    }
  }

  private Origin origin(Node node, Map<String, Node> fields, Map<String, Node> config) {
    Map<String, Integer> lines = new HashMap<>();
    fields.forEach(
        (key, value) ->
            lines.put(key.equals("dependsOn") ? JobTypes.DEPENDENCIES : key, YamlFile.line(value)));
    config.forEach((key, value) -> lines.put(key, YamlFile.line(value)));
    return new Origin(path, YamlFile.line(node), lines);
  }
}
