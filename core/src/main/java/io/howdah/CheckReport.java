package io.howdah;

import java.util.Map;

/** What a client's {@code check()} found between this JVM and the cluster. Immutable. */
public interface CheckReport {
  /** Whether every check passed. */
  boolean ok();

  /** What passed, by the name of the check, with what was seen. */
  Map<String, String> passed();

  /** What failed, by the name of the check. */
  Map<String, Diagnosis> failed();
}
