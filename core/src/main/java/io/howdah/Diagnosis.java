package io.howdah;

import java.io.Serializable;

/** Why something failed, what shows it, and what to change. Immutable. */
public final class Diagnosis implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String cause;
  private final String evidence;
  private final String fix;

  private Diagnosis(String cause, String evidence, String fix) {
    this.cause = cause;
    this.evidence = evidence;
    this.fix = fix;
  }

  public static Diagnosis of(String cause, String evidence, String fix) {
    return new Diagnosis(cause, evidence.strip(), fix);
  }

  /** The cause, in plain words. */
  public String cause() {
    return cause;
  }

  /** The system's own words; empty if it gave none. */
  public String evidence() {
    return evidence;
  }

  public String fix() {
    return fix;
  }

  @Override
  public String toString() {
    return cause + row("Evidence: ", evidence) + row("Fix:      ", fix);
  }

  private static String row(String label, String text) {
    return text.isEmpty()
        ? ""
        : "\n  " + label + text.replace("\n", "\n  " + " ".repeat(label.length()));
  }
}
