package io.howdah.azkaban.internal.local;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.JobStub;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code LocalFlows.Builder} gathered. */
public record LocalSettings(
    ClusterConfig cluster,
    Map<String, JobStub> stubs,
    Map<String, JobStub> typeStubs,
    Clock clock,
    boolean skipBackoff,
    int parallelism) {

  /** The most specific stub for a job, if it has one. */
  @Nullable JobStub stubFor(Step step) {
    return stubs.getOrDefault(
        step.path, stubs.getOrDefault(step.job.name(), typeStubs.get(step.job.type())));
  }
}
