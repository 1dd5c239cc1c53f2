package io.howdah.streaming.internal;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import org.jspecify.annotations.Nullable;

/** A failure whose diagnosis survives the way from an executor to a run's final status. */
public final class DiagnosedException extends HowdahException {
  private static final long serialVersionUID = 1L;

  private final Diagnosis diagnosis;

  /** The action completes "Could not". */
  public DiagnosedException(String action, Diagnosis diagnosis, @Nullable Throwable cause) {
    super(DiagnosisTable.message(action, diagnosis), cause);
    this.diagnosis = diagnosis;
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }
}
