package io.howdah.azkaban.internal.client;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSON;
import io.howdah.azkaban.FailureAction;
import io.howdah.azkaban.FlowOptions;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.internal.Problems;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** {@link FlowOptions} as the fields of a form, for an execution or a schedule. */
final class OptionFields {
  private static final Map<FailureAction, String> ACTIONS =
      Map.of(
          FailureAction.FINISH_CURRENT, "finishCurrent",
          FailureAction.FINISH_POSSIBLE, "finishPossible",
          FailureAction.CANCEL_IMMEDIATELY, "cancelImmediately");

  private OptionFields() {}

  static Map<String, Object> of(
      FlowOptions options, String project, String flow, Projects projects) {
    Map<String, Object> fields = new HashMap<>();
    options.parameters().forEach((key, value) -> fields.put(parameter(key), value));
    fields.put("failureAction", requireNonNull(ACTIONS.get(options.failureAction())));
    fields.put("concurrentOption", options.concurrent() ? "ignore" : "skip");
    if (!options.disabled().isEmpty()) {
      // The server passes over a name that it does not know, and runs the job that was meant.
      Set<String> paths = Json.nodes(projects.graph(project, flow)).keySet();
      Problems problems = new Problems("Flow \"" + flow + "\"");
      options
          .disabled()
          .forEach(
              job ->
                  problems.addIf(
                      !paths.contains(job), Names.missing("job to disable named", job, paths)));
      problems.throwIfAny();
      fields.put("disabled", JSON.toJSONString(nest(options.disabled())));
    }
    return fields;
  }

  static String parameter(String key) {
    return "flowOverride[" + key + "]";
  }

  static FailureAction failureAction(String word) {
    return ACTIONS.entrySet().stream()
        .filter(action -> action.getValue().equals(word))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(FailureAction.FINISH_CURRENT);
  }

  private static List<Object> nest(Collection<String> paths) {
    List<Object> jobs = new ArrayList<>();
    Map<String, List<String>> embedded = new TreeMap<>();
    for (String path : paths) {
      String[] outerAndRest = path.split(":", 2);
      if (outerAndRest.length == 1) {
        jobs.add(path);
      } else {
        embedded.computeIfAbsent(outerAndRest[0], outer -> new ArrayList<>()).add(outerAndRest[1]);
      }
    }
    embedded.forEach(
        (outer, inner) -> jobs.add(new TreeMap<>(Map.of("id", outer, "children", nest(inner)))));
    return jobs;
  }
}
