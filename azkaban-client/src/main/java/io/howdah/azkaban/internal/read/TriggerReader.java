package io.howdah.azkaban.internal.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;

/** Reads the trigger of a Flow 2.0 file, which is kept so that it is written again. */
final class TriggerReader {
  private static final String WAIT = "maxWaitMins";
  private static final String SCHEDULE = "schedule";
  private static final String DEPENDENCIES = "triggerDependencies";

  private TriggerReader() {}

  static Map<String, Object> read(YamlFile yaml, @Nullable Node node) {
    if (node == null || YamlFile.isNull(node)) {
      return Map.of();
    }
    Map<String, Node> fields =
        yaml.fields(node, "a trigger", List.of(WAIT, SCHEDULE, DEPENDENCIES));
    Map<String, Object> trigger = new LinkedHashMap<>();
    Map<String, String> schedule = yaml.texts(fields.get(SCHEDULE), SCHEDULE);
    trigger.put(SCHEDULE, schedule);
    if (schedule.size() != 2
        || !"cron".equals(schedule.get("type"))
        || !schedule.getOrDefault("value", "").strip().matches("0(\\s+\\S+){5,6}")) {
      yaml.error(
          fields.getOrDefault(SCHEDULE, node),
          "a trigger's schedule needs just \"type: cron\" and a value in Quartz's syntax whose"
              + " seconds are 0, as in 0 30 2 ? * *.");
    }
    List<Map<String, Object>> dependencies = dependencies(yaml, fields.get(DEPENDENCIES));
    if (!dependencies.isEmpty()) {
      trigger.put(DEPENDENCIES, dependencies);
    }
    String minutes = yaml.text(fields.get(WAIT), WAIT);
    if (minutes.matches("[1-9]\\d{0,17}")) {
      trigger.put(WAIT, Long.valueOf(minutes));
    } else if (!minutes.isEmpty() || !dependencies.isEmpty()) {
      yaml.error(
          fields.getOrDefault(WAIT, node), "this trigger needs a " + WAIT + " of at least 1.");
    }
    return Collections.unmodifiableMap(trigger);
  }

  private static List<Map<String, Object>> dependencies(YamlFile yaml, @Nullable Node list) {
    List<Map<String, Object>> dependencies = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    for (Node each : yaml.list(list, DEPENDENCIES)) {
      Map<String, Node> fields =
          yaml.fields(each, "a trigger's dependency", List.of("name", "type", "params"));
      String name = yaml.text(fields.get("name"), "name");
      String type = yaml.text(fields.get("type"), "type");
      Map<String, String> params = yaml.texts(fields.get("params"), "params");
      if (name.isEmpty() || type.isEmpty() || !seen.add(name) || !seen.add(List.of(type, params))) {
        yaml.error(
            each,
            "each dependency of a trigger needs a name of its own, and a type and params that no"
                + " other has.");
      }
      dependencies.add(new TreeMap<>(Map.of("name", name, "type", type, "params", params)));
    }
    return dependencies;
  }
}
