package io.howdah.hive;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import org.jspecify.annotations.Nullable;

/** A statement failed, or was refused before it ran. */
public final class HqlException extends HowdahException {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN = 1000;

  private final String script;
  private final int line;
  private final String statement;
  private final Diagnosis diagnosis;

  public HqlException(
      String script, int line, String statement, Diagnosis diagnosis, @Nullable Throwable cause) {
    super(
        script + " failed at line " + line + ": " + diagnosis + "\n  In:       " + shown(statement),
        cause);
    this.script = script;
    this.line = line;
    this.statement = statement;
    this.diagnosis = diagnosis;
  }

  private static String shown(String statement) {
    String start = statement.length() > SHOWN ? statement.substring(0, SHOWN) + " ..." : statement;
    return start.replace("\n", "\n            ");
  }

  /** The name of the script that holds the statement. */
  public String script() {
    return script;
  }

  /** The script's line, from 1: that of the mistake if Hive names one, or the statement's first. */
  public int line() {
    return line;
  }

  /** The statement as it was written: no parameter or variable is filled in. */
  public String statement() {
    return statement;
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }
}
