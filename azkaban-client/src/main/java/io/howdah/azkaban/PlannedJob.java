package io.howdah.azkaban;

import java.util.List;
import java.util.Map;

/** What a job would do, as a dry run found. Immutable. */
public interface PlannedJob {
  /** The job's name; in an embedded flow, as in {@code outer:inner}. */
  String name();

  String type();

  /**
   * All that the job would see. A {@code ${name}} that a parent may yet supply is left as it is.
   */
  Map<String, String> properties();

  /**
   * Each command, as its arguments. For a JVM job that is {@code java}, its options, its class and
   * its arguments; for a hive job it is the {@code hive} command that does the same.
   */
  List<List<String>> commands();
}
