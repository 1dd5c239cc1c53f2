package io.howdah.azkaban.internal.model;

import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.FlowRun;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Flow}. */
public final class FlowSpec implements Flow {
  /** The most jobs in a flow, counting those of an embedded flow each time that it is embedded. */
  public static final int MAX_JOBS = 200_000;

  /** The most flows inside one another. */
  public static final int MAX_DEPTH = 32;

  private final String name;
  private final List<JobSpec> jobs;
  private final Map<String, String> properties;
  private final Map<String, Object> trigger;
  private final Origin origin;
  private final int size;
  private final int depth;

  /** The trigger is Flow 2.0's, as maps, lists and strings, and is empty if there is none. */
  public FlowSpec(
      String name,
      List<JobSpec> jobs,
      Map<String, String> properties,
      Map<String, Object> trigger,
      Origin origin) {
    this.name = name;
    this.jobs = List.copyOf(jobs);
    this.properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    this.trigger = trigger;
    this.origin = origin;
    long all = jobs.size();
    int deepest = 0;
    for (JobSpec job : jobs) {
      FlowSpec inner = job.inner();
      if (inner != null) {
        all += inner.size;
        deepest = Math.max(deepest, inner.depth);
      }
    }
    size = (int) Math.min(all, MAX_JOBS + 1);
    depth = deepest + 1;
  }

  public List<JobSpec> specs() {
    return jobs;
  }

  /** The jobs, and those of the embedded flows. */
  public Stream<JobSpec> allJobs() {
    return jobs.stream()
        .flatMap(
            job -> {
              FlowSpec inner = job.inner();
              return inner == null
                  ? Stream.of(job)
                  : Stream.concat(Stream.of(job), inner.allJobs());
            });
  }

  /** The jobs that no other waits for. */
  public List<JobSpec> ends() {
    Set<String> awaited = new HashSet<>();
    jobs.forEach(job -> awaited.addAll(job.dependencies()));
    return jobs.stream().filter(job -> !awaited.contains(job.name())).toList();
  }

  public Map<String, Object> trigger() {
    return trigger;
  }

  public Origin origin() {
    return origin;
  }

  public boolean isPastLimits() {
    return size > MAX_JOBS || depth > MAX_DEPTH;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<FlowJob> jobs() {
    return Collections.unmodifiableList(jobs);
  }

  @Override
  public FlowJob job(String name) {
    return Names.find("Flow \"" + this.name + "\"", "job", name, jobs, JobSpec::name);
  }

  @Override
  public Map<String, String> properties() {
    return properties;
  }

  @Override
  public String toMermaid() {
    return Mermaid.draw(this, Map.of());
  }

  @Override
  public String toMermaid(FlowRun run) {
    return Mermaid.draw(this, run.states());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof FlowSpec that && meaning().equals(that.meaning()));
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  private List<Object> meaning() {
    return List.of(name, jobs, properties, trigger);
  }

  @Override
  public String toString() {
    return name + jobs;
  }
}
