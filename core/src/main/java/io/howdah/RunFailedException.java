package io.howdah;

import org.jspecify.annotations.Nullable;

/** A run failed or was cancelled. */
public final class RunFailedException extends HowdahException {
  private static final long serialVersionUID = 1L;

  private final RunStatus status;
  private final Diagnosis diagnosis;

  public RunFailedException(RunStatus status, Diagnosis diagnosis, @Nullable Throwable cause) {
    super(
        status.title()
            + (status.state() == RunState.CANCELLED ? " was cancelled: " : " failed: ")
            + diagnosis
            + status.trackingUrl().map(url -> "\n  Logs:     " + url).orElse(""),
        cause);
    this.status = status;
    this.diagnosis = diagnosis;
  }

  /** The run's final status. */
  public RunStatus status() {
    return status;
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }
}
