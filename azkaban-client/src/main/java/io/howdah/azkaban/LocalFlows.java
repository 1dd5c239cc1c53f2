package io.howdah.azkaban;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.azkaban.internal.local.LocalSettings;
import io.howdah.azkaban.internal.local.Rehearsals;
import io.howdah.azkaban.internal.model.ProjectSpec;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs flows on this machine by Azkaban's rules, as a rehearsal for tests and the IDE. Thread-safe.
 *
 * <p>By default a run has up to 10 jobs at once, as on Azkaban, and waits out each backoff. Closing
 * stops the runs, and deletes their files and logs.
 */
public final class LocalFlows implements AutoCloseable {
  private final Rehearsals rehearsals;

  private LocalFlows(LocalSettings settings) {
    rehearsals = new Rehearsals(settings);
  }

  /** Hive and hadoopJava jobs go to this cluster, and a java job's {@code load()} finds it. */
  public static LocalFlows open(ClusterConfig cluster) {
    return builder(cluster).open();
  }

  public static Builder builder(ClusterConfig cluster) {
    return new Builder(cluster);
  }

  public LocalRun submit(AzkabanProject project, String flow) {
    return submit(project, flow, FlowOptions.defaults());
  }

  /**
   * Unpacks the project into a new folder, and starts the flow there.
   *
   * @throws InvalidInputException if a job can neither run here nor has a stub, or if a stub or a
   *     disabled job has a name that no job has
   */
  public LocalRun submit(AzkabanProject project, String flow, FlowOptions options) {
    return rehearsals.submit((ProjectSpec) project, flow, options);
  }

  public List<PlannedJob> dryRun(AzkabanProject project, String flow) {
    return dryRun(project, flow, FlowOptions.defaults());
  }

  /**
   * Resolves each job's properties and commands, in an order in which the jobs could run, and
   * starts nothing. Stubs are called for their outputs, and conditions are taken to hold.
   *
   * @throws InvalidInputException with each job whose properties Azkaban could not resolve
   */
  public List<PlannedJob> dryRun(AzkabanProject project, String flow, FlowOptions options) {
    return rehearsals.dryRun((ProjectSpec) project, flow, options);
  }

  @Override
  public void close() {
    rehearsals.close();
  }

  /** Builds a {@link LocalFlows}. Not thread-safe. */
  public static final class Builder {
    private final ClusterConfig cluster;
    private final Map<String, JobStub> stubs = new HashMap<>();
    private final Map<String, JobStub> typeStubs = new HashMap<>();
    private Clock clock = Clock.system(ZoneId.systemDefault());
    private boolean skipBackoff;
    private int parallelism = 10;

    private Builder(ClusterConfig cluster) {
      this.cluster = requireNonNull(cluster, "cluster");
    }

    /**
     * Stands in for each job of this name, or for the one at a path such as {@code outer:inner}.
     */
    public Builder stub(String job, JobStub stub) {
      stubs.put(job, requireNonNull(stub, "stub"));
      return this;
    }

    /** Stands in for each job of this type that has no stub of its own. */
    public Builder stubType(String type, JobStub stub) {
      typeStubs.put(type, requireNonNull(stub, "stub"));
      return this;
    }

    /** Retries at once. */
    public Builder skipBackoff() {
      skipBackoff = true;
      return this;
    }

    /** Fixes what {@code ${azkaban.flow.start.day}} and its kin stand for. */
    public Builder startTime(ZonedDateTime time) {
      clock = Clock.fixed(time.toInstant(), time.getZone());
      return this;
    }

    /** The most jobs of one run that run at once. */
    public Builder parallelism(int jobs) {
      if (jobs < 1) {
        throw new InvalidInputException(
            "LocalFlows", List.of("the parallelism must be at least 1."));
      }
      parallelism = jobs;
      return this;
    }

    public LocalFlows open() {
      return new LocalFlows(
          new LocalSettings(
              cluster, Map.copyOf(stubs), Map.copyOf(typeStubs), clock, skipBackoff, parallelism));
    }
  }
}
