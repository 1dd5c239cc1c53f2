package io.howdah.azkaban.internal.model;

import static java.util.Objects.requireNonNull;

import io.howdah.InvalidInputException;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link FlowJob}. Its collections must not change after it is made.
 *
 * @param jobClass the class to package, for a job that was given as one
 */
public record JobSpec(
    String name,
    String type,
    Map<String, String> properties,
    List<String> dependencies,
    Optional<String> condition,
    @Nullable FlowSpec inner,
    @Nullable Class<?> jobClass,
    Home home,
    Origin origin)
    implements FlowJob {

  public JobSpec {
    requireNonNull(name, "name");
    requireNonNull(type, "type");
    properties = Collections.unmodifiableMap(properties);
    dependencies =
        dependencies.size() < 2
            ? List.copyOf(dependencies)
            : List.copyOf(new LinkedHashSet<>(dependencies));
  }

  public static JobSpec of(String name, String type) {
    return of(name, type, Map.of(), null);
  }

  public static JobSpec running(String name, String type, Class<?> jobClass) {
    return of(name, type, Map.of(JobTypes.classKey(type), jobClass.getName()), jobClass);
  }

  private static JobSpec of(
      String name, String type, Map<String, String> properties, @Nullable Class<?> jobClass) {
    return new JobSpec(
        name,
        type,
        properties,
        List.of(),
        Optional.empty(),
        null,
        jobClass,
        Home.TOP,
        Origin.ofCaller());
  }

  public JobSpec embedding(FlowSpec flow) {
    return new JobSpec(
        name,
        type,
        properties,
        dependencies,
        condition,
        requireNonNull(flow, "flow"),
        jobClass,
        home,
        origin);
  }

  /** The job's own properties. Those of a flow that it embeds count as its own, as in Flow 2.0. */
  public Map<String, String> config() {
    return inner == null ? properties : Layers.merge(inner.properties(), properties);
  }

  /** How messages name this job. */
  public String title() {
    return "job \"" + name + "\"";
  }

  @Override
  public Map<String, String> sharedProperties() {
    return home.shared();
  }

  @Override
  public Optional<Flow> embeddedFlow() {
    return Optional.ofNullable(inner);
  }

  @Override
  public JobSpec after(String... jobs) {
    return with(
        properties, Stream.concat(dependencies.stream(), Stream.of(jobs)).toList(), condition);
  }

  @Override
  public JobSpec properties(Map<String, ?> values) {
    Map<String, String> all = new LinkedHashMap<>(properties);
    values.forEach(
        (key, value) -> all.put(requireNonNull(key, "key"), requireNonNull(value, key).toString()));
    return with(all, dependencies, condition);
  }

  @Override
  public FlowJob then(String command) {
    refuseIf(!type.equals(JobTypes.COMMAND), "only a command job takes commands. Add another job.");
    int index = 0;
    while (properties.containsKey(JobTypes.commandKey(index))) {
      index++;
    }
    return property(JobTypes.commandKey(index), command);
  }

  @Override
  public FlowJob then(List<String> arguments) {
    refuseIf(arguments.isEmpty(), "its command is an empty list. Give at least the program.");
    return then(CommandLine.join(name, arguments));
  }

  @Override
  public FlowJob retries(int retries, Duration backoff) {
    refuseIf(retries < 0 || backoff.isNegative(), "its retries and backoff must not be negative.");
    return property(JobTypes.RETRIES, retries).property(JobTypes.BACKOFF, backoff.toMillis());
  }

  @Override
  public FlowJob when(String condition) {
    return with(properties, dependencies, Optional.of(condition));
  }

  private JobSpec with(
      Map<String, String> properties, List<String> dependencies, Optional<String> condition) {
    return new JobSpec(
        name, type, properties, dependencies, condition, inner, jobClass, home, origin);
  }

  private void refuseIf(boolean wrong, String problem) {
    if (wrong) {
      throw new InvalidInputException("Job \"" + name + "\"", List.of(problem));
    }
  }

  /** Where a job was written is no part of what it is. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof JobSpec that && meaning().equals(that.meaning()));
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  private List<Object> meaning() {
    return List.of(name, type, properties, dependencies, condition, embeddedFlow(), home);
  }

  /** Without the properties, which may hold secrets. */
  @Override
  public String toString() {
    return name + " (" + type + ")";
  }
}
