package io.howdah;

/** A wait reached its limit. The run goes on. */
public final class RunTimeoutException extends HowdahException {
  private static final long serialVersionUID = 1L;

  private final String runId;

  public RunTimeoutException(String runId, String message) {
    super(message);
    this.runId = runId;
  }

  /** What to pass to the client's {@code attach}. */
  public String runId() {
    return runId;
  }
}
