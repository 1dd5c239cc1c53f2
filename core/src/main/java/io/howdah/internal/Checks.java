package io.howdah.internal;

import io.howdah.CheckReport;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Runs the checks of a client's {@code check()}, and is their report. */
public final class Checks implements CheckReport {
  private final Map<String, String> passed = new LinkedHashMap<>();
  private final Map<String, Diagnosis> failed = new LinkedHashMap<>();

  /** Runs one check, which returns what it saw or throws. Says whether it passed. */
  public boolean run(String name, Supplier<String> check) {
    try {
      passed.put(name, check.get());
      return true;
    } catch (HowdahException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      failed.put(name, DiagnosisTable.of(e));
      return false;
    }
  }

  /** Adds the results of checks that ran on another thread. */
  public void addAll(CheckReport other) {
    passed.putAll(other.passed());
    failed.putAll(other.failed());
  }

  @Override
  public boolean ok() {
    return failed.isEmpty();
  }

  @Override
  public Map<String, String> passed() {
    return Collections.unmodifiableMap(passed);
  }

  @Override
  public Map<String, Diagnosis> failed() {
    return Collections.unmodifiableMap(failed);
  }

  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner("\n");
    passed.forEach((name, seen) -> lines.add("ok      " + name + ": " + seen));
    failed.forEach((name, diagnosis) -> lines.add("FAILED  " + name + ": " + diagnosis));
    return lines.toString();
  }
}
