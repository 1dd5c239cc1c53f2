package io.howdah.hive;

import java.util.List;

/** A result in memory. Immutable. */
public interface HiveRows extends List<HiveRow> {
  /** The schema, which an empty result has too. */
  List<HiveColumn> columns();
}
