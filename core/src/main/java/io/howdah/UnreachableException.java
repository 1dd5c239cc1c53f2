package io.howdah;

import org.jspecify.annotations.Nullable;

/** A server did not answer. This says nothing about the state of a run on it. */
public final class UnreachableException extends HowdahException {
  private static final long serialVersionUID = 1L;

  public UnreachableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
