package io.howdah.azkaban;

import java.time.Instant;
import java.util.Optional;

/** A snapshot of one job in a run. Immutable. */
public interface JobStatus {
  /** The job's name; in an embedded flow, as in {@code outer:inner}. */
  String name();

  String type();

  JobState state();

  /** How many times the job has been started. */
  int attempts();

  /** When the latest attempt started. */
  Optional<Instant> started();

  Optional<Instant> ended();
}
