package io.howdah;

import org.jspecify.annotations.Nullable;

/** Nobody can tell whether a run started, or how it ended. Do not take it for a failure. */
public final class OutcomeUnknownException extends HowdahException {
  private static final long serialVersionUID = 1L;

  private final String runId;

  public OutcomeUnknownException(String runId, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.runId = runId;
  }

  /** What to pass to the client's {@code attach}. */
  public String runId() {
    return runId;
  }
}
