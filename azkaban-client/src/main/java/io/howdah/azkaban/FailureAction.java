package io.howdah.azkaban;

/** What the rest of a flow does once a job has failed. */
public enum FailureAction {
  /** Running jobs finish, and no other starts. This is Azkaban's default. */
  FINISH_CURRENT,
  /** Every job that does not depend on the failed one still runs. */
  FINISH_POSSIBLE,
  /** Running jobs are killed. */
  CANCEL_IMMEDIATELY
}
