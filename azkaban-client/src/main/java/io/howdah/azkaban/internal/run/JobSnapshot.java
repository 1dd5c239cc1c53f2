package io.howdah.azkaban.internal.run;

import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStatus;
import io.howdah.azkaban.internal.model.JobTypes;
import java.time.Instant;
import java.util.Optional;

/** The one implementation of {@link JobStatus}. */
public record JobSnapshot(
    String name,
    String type,
    JobState state,
    int attempts,
    Optional<Instant> started,
    Optional<Instant> ended)
    implements JobStatus {

  /** Whether this is a job with a log, and no embedded flow. */
  public static boolean isJob(JobStatus status) {
    return !status.type().equals(JobTypes.FLOW);
  }

  @Override
  public String toString() {
    return name + " is " + state;
  }
}
