package io.howdah.azkaban.internal.client;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSONObject;
import com.google.common.base.Enums;
import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStatus;
import io.howdah.azkaban.internal.model.Graph;
import io.howdah.azkaban.internal.run.JobSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An execution as the server reported it once. */
record Execution(
    int number, String project, String flow, long submitted, JobState state, List<JobStatus> jobs) {
  static Execution of(JSONObject json) {
    List<JobStatus> jobs = new ArrayList<>();
    add(json, "", jobs);
    return new Execution(
        json.getIntValue("execid"),
        json.getString("project"),
        json.getString("flowId"),
        json.getLongValue("submitTime"),
        state(json),
        List.copyOf(jobs));
  }

  double progress() {
    return (double) jobs.stream().filter(job -> job.state().isFinal()).count()
        / Math.max(1, jobs.size());
  }

  /** The server lists jobs in no order, so they are put in that of their dependencies. */
  private static void add(JSONObject flow, String prefix, List<JobStatus> jobs) {
    Map<String, JSONObject> nodes = new TreeMap<>();
    Json.objects(flow, "nodes").forEach(node -> nodes.put(node.getString("id"), node));
    for (String name :
        Graph.inOrder(
            nodes.keySet(), each -> Json.strings(requireNonNull(nodes.get(each)), "in"))) {
      JSONObject node = requireNonNull(nodes.get(name));
      JobState state = state(node);
      // Azkaban gives times to jobs that it passes over, too.
      Optional<Instant> started =
          time(node, "startTime")
              .filter(time -> state != JobState.CANCELLED && state != JobState.SKIPPED);
      int attempts = node.getIntValue("attempt") + (started.isPresent() ? 1 : 0);
      jobs.add(
          new JobSnapshot(
              prefix + name,
              node.getString("type"),
              state,
              attempts,
              started,
              time(node, "endTime")));
      add(node, prefix + name + ":", jobs);
    }
  }

  /** A state that a later server adds is taken for one of a flow that goes on. */
  static JobState state(JSONObject node) {
    return Enums.getIfPresent(JobState.class, String.valueOf(node.getString("status")))
        .or(JobState.RUNNING);
  }

  private static Optional<Instant> time(JSONObject node, String key) {
    return Optional.of(node.getLongValue(key))
        .filter(millis -> millis > 0)
        .map(Instant::ofEpochMilli);
  }
}
