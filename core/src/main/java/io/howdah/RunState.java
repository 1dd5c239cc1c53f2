package io.howdah;

/** Where a run stands. An outage is no state: {@link Run#status()} throws during one. */
public enum RunState {
  QUEUED,
  RUNNING,
  SUCCEEDED,
  FAILED,
  CANCELLED,
  /** The system has forgotten the run. This is final. */
  UNKNOWN;

  /** Whether a run in this state has ended. */
  public boolean isFinal() {
    return this != QUEUED && this != RUNNING;
  }
}
