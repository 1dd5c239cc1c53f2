package io.howdah.azkaban;

/** Azkaban's states of a job or an embedded flow. */
public enum JobState {
  /** Waits for its dependencies. */
  READY,
  DISABLED,
  DISPATCHING,
  PREPARING,
  QUEUED,
  RUNNING,
  PAUSED,
  KILLING,
  /** A flow in which a job has failed while others still run. */
  FAILED_FINISHING,
  SUCCEEDED,
  /** Failed, but counts as a success because of {@code job.succeed.on.failure}. */
  FAILED_SUCCEEDED,
  /** Was disabled, and counts as a success. */
  SKIPPED,
  FAILED,
  /** Was stopped while it ran. */
  KILLED,
  /** Never started, because of a failure, a cancel or its condition. */
  CANCELLED,
  /** Was lost with its executor. */
  EXECUTION_STOPPED;

  /** Whether a job in this state has ended. */
  public boolean isFinal() {
    return compareTo(SUCCEEDED) >= 0;
  }

  /** Whether a job in this state lets those that depend on it start. */
  public boolean isSuccess() {
    return this == SUCCEEDED || this == FAILED_SUCCEEDED || this == SKIPPED;
  }
}
