package io.howdah.azkaban.internal.local;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStatus;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Graph;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.azkaban.internal.run.JobSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job or a flow in one run. Its state is guarded by the run's {@link Scheduler}. */
final class Step {
  final JobSpec job;

  /** As in {@code outer:inner}; empty for the top flow. */
  final String path;

  final @Nullable Step flow;
  final Map<String, Step> children = new LinkedHashMap<>();
  final List<Step> parents = new ArrayList<>();
  final List<Step> followers = new ArrayList<>();

  JobState state = JobState.READY;
  int attempts;
  int parentsLeft;
  int childrenLeft;
  @Nullable Instant started;
  @Nullable Instant ended;
  @Nullable Thread thread;
  Map<String, String> outputs = Map.of();

  /** For a flow that has started, what it hands down to its jobs. */
  Map<String, String> handedDown = Map.of();

  private Step(JobSpec job, String path, @Nullable Step flow) {
    this.job = job;
    this.path = path;
    this.flow = flow;
    FlowSpec inner = job.inner();
    if (inner == null) {
      return;
    }
    for (JobSpec each : new Graph(inner.specs()).inOrder()) {
      Step child = new Step(each, (path.isEmpty() ? "" : path + ":") + each.name(), this);
      children.put(each.name(), child);
      // Where parents output the same key, Azkaban lets the order of a HashSet decide.
      for (String name : new HashSet<>(each.dependencies())) {
        Step parent = requireNonNull(children.get(name));
        child.parents.add(parent);
        parent.followers.add(child);
      }
      child.parentsLeft = child.parents.size();
    }
    childrenLeft = children.size();
  }

  static Step top(FlowSpec flow) {
    return new Step(JobSpec.of(flow.name(), JobTypes.FLOW).embedding(flow), "", null);
  }

  boolean isFlow() {
    return !children.isEmpty();
  }

  /** The steps inside this one, at any depth, each after those that it waits for. */
  Stream<Step> descendants() {
    return children.values().stream()
        .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
  }

  List<Step> ends() {
    return children.values().stream().filter(child -> child.followers.isEmpty()).toList();
  }

  /** What the flows around this step, and then its direct parents, give it. */
  Map<String, String> inherited() {
    return Layers.merge(flow == null ? Map.of() : flow.handedDown, outputsOf(parents));
  }

  static Map<String, String> outputsOf(List<Step> steps) {
    Map<String, String> outputs = new HashMap<>();
    steps.forEach(step -> outputs.putAll(step.outputs));
    return outputs;
  }

  JobStatus snapshot() {
    return new JobSnapshot(
        path,
        job.type(),
        state,
        attempts,
        Optional.ofNullable(started),
        Optional.ofNullable(ended));
  }
}
