package io.howdah.azkaban.internal.model;

import io.howdah.azkaban.JobState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Draws a flow as a Mermaid flowchart, with each embedded flow as a subgraph. */
final class Mermaid {
  private static final Pattern SPECIAL = Pattern.compile("[\"#<>&`\\\\$\\p{Cntrl}]");

  private final StringBuilder text = new StringBuilder("flowchart TD\n");
  private final Map<String, JobState> states;
  private final Map<JobState, List<String>> idsByState = new EnumMap<>(JobState.class);
  private int count;

  private Mermaid(Map<String, JobState> states) {
    this.states = states;
  }

  static String draw(FlowSpec flow, Map<String, JobState> states) {
    Mermaid chart = new Mermaid(states);
    chart.add(flow, "", "  ");
    chart.idsByState.forEach(
        (state, ids) -> {
          chart.line("  ", "classDef " + state + " fill:" + colour(state) + ",color:#000");
          chart.line("  ", "class " + String.join(",", ids) + " " + state);
        });
    return chart.text.toString();
  }

  /** Ids are numbered, since a job may be called "end" or hold any character. */
  private void add(FlowSpec flow, String prefix, String indent) {
    Map<String, String> ids = new HashMap<>();
    for (JobSpec job : flow.specs()) {
      String id = "j" + count++;
      ids.put(job.name(), id);
      String label = escape(job.name()) + "<br/>" + escape(job.type());
      label += job.condition().map(condition -> "<br/>if " + escape(condition)).orElse("");
      JobState state = states.get(prefix + job.name());
      if (state != null) {
        label += "<br/>" + state;
        idsByState.computeIfAbsent(state, each -> new ArrayList<>()).add(id);
      }
      FlowSpec inner = job.inner();
      line(indent, (inner == null ? "" : "subgraph ") + id + "[\"" + label + "\"]");
      if (inner != null) {
        add(inner, prefix + job.name() + ":", indent + "  ");
        line(indent, "end");
      }
    }
    for (JobSpec job : flow.specs()) {
      job.dependencies().stream()
          .filter(ids::containsKey)
          .forEach(parent -> line(indent, ids.get(parent) + " --> " + ids.get(job.name())));
    }
  }

  private void line(String indent, String line) {
    text.append(indent).append(line).append('\n');
  }

  private static String escape(String label) {
    return SPECIAL.matcher(label).replaceAll(match -> "#" + (int) match.group().charAt(0) + ";");
  }

  private static String colour(JobState state) {
    return switch (state) {
      case SUCCEEDED -> "#b7e4c7";
      case FAILED, KILLED, EXECUTION_STOPPED -> "#f4a6a6";
      case FAILED_FINISHING, FAILED_SUCCEEDED, KILLING, PAUSED -> "#ffd8a8";
      case RUNNING -> "#a5d8ff";
      default -> "#e9ecef";
    };
  }
}
