package io.howdah;

import org.jspecify.annotations.Nullable;

/** The root of Howdah's exceptions. A message says what happened, why, and what to change. */
public class HowdahException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public HowdahException(String message) {
    super(message);
  }

  public HowdahException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
