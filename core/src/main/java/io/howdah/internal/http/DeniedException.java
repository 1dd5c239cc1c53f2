package io.howdah.internal.http;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import org.jspecify.annotations.Nullable;

/** A request did not get past TLS, a proxy or a login, so the server has not carried it out. */
public final class DeniedException extends HowdahException {
  private static final long serialVersionUID = 1L;

  /** The action completes "Could not". */
  DeniedException(String action, Diagnosis diagnosis, @Nullable Throwable cause) {
    super(DiagnosisTable.message(action, diagnosis), cause);
  }

  DeniedException(HowdahException failedLogin) {
    super(String.valueOf(failedLogin.getMessage()), failedLogin);
  }
}
