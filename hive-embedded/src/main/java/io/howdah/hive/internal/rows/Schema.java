package io.howdah.hive.internal.rows;

import io.howdah.HowdahException;
import io.howdah.hive.HiveColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A result's columns, and the position of each name. Shared by all its rows. */
public final class Schema {
  private static final int AMBIGUOUS = -1;

  private final List<HiveColumn> columns;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, Integer> found = new ConcurrentHashMap<>();

  /** From Hive's names, which are {@code table.column} for a {@code select *}. */
  public Schema(List<HiveColumn> hives) {
    for (int i = 0; i < hives.size(); i++) {
      String full = hives.get(i).name().toLowerCase(Locale.ROOT);
      for (String name : new HashSet<>(List.of(full, plain(full)))) {
        positions.merge(name, i, (one, other) -> AMBIGUOUS);
      }
    }
    columns =
        hives.stream()
            .map(
                column ->
                    positions.getOrDefault(plain(column.name()), AMBIGUOUS) == AMBIGUOUS
                        ? column
                        : HiveColumn.of(plain(column.name()), column.type()))
            .toList();
  }

  private static String plain(String name) {
    return name.substring(name.indexOf('.') + 1);
  }

  public List<HiveColumn> columns() {
    return columns;
  }

  int position(String column) {
    return found.computeIfAbsent(column, this::find);
  }

  private int find(String column) {
    Integer position = Conversions.byJavaName(positions, column).map(positions::get).orElse(null);
    if (position != null && position != AMBIGUOUS) {
      return position;
    }
    throw new HowdahException(
        (position == null ? "The result has no column " : "The result has more than one column ")
            + column
            + ". Its columns are "
            + columns.stream().map(HiveColumn::name).toList()
            + "; an AS in the query renames one.");
  }
}
