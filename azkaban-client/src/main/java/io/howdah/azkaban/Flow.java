package io.howdah.azkaban;

import static java.util.Objects.requireNonNull;

import io.howdah.InvalidInputException;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Jobs that depend on one another. Immutable. It is checked when it joins a project. */
public interface Flow {
  static Builder builder(String name) {
    return new Builder(name);
  }

  String name();

  List<FlowJob> jobs();

  /**
   * The job of this name.
   *
   * @throws InvalidInputException if there is none
   */
  FlowJob job(String name);

  /** What all jobs of this flow share. A run's parameters and a job's own properties win. */
  Map<String, String> properties();

  /** A Mermaid flowchart of the jobs. */
  String toMermaid();

  /** A Mermaid flowchart of the jobs, with the state that each has in the run. */
  String toMermaid(FlowRun run);

  /** Builds a {@link Flow}. Not thread-safe. */
  final class Builder {
    private final String name;
    private final Origin origin = Origin.ofCaller();
    private final List<JobSpec> jobs = new ArrayList<>();
    private final Map<String, String> properties = new LinkedHashMap<>();

    private Builder(String name) {
      this.name = requireNonNull(name, "name");
    }

    public Builder job(FlowJob job) {
      jobs.add((JobSpec) requireNonNull(job, "job"));
      return this;
    }

    public Builder jobs(Iterable<FlowJob> jobs) {
      jobs.forEach(this::job);
      return this;
    }

    /** Shares a property among the flow's jobs. */
    public Builder property(String key, Object value) {
      properties.put(requireNonNull(key, "key"), requireNonNull(value, key).toString());
      return this;
    }

    public Flow build() {
      return new FlowSpec(name, jobs, properties, Map.of(), origin);
    }
  }
}
