package io.howdah.hive.testkit;

import io.howdah.hive.HiveColumn;
import io.howdah.hive.HiveRow;
import io.howdah.hive.HiveRows;
import io.howdah.hive.testkit.internal.Comparison;
import io.howdah.hive.testkit.internal.InputRow;
import io.howdah.hive.testkit.internal.SeparatedValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.Assertions;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on a result, whose failures show the rows as a table with the differences marked.
 *
 * <p>An expected value is read as its column's type, as {@link TableData} would read it. So {@code
 * 3} matches a bigint, {@code "1.5"} a decimal and {@code "2027-01-02"} a date.
 */
public final class RowsAssert extends AbstractAssert<RowsAssert, List<HiveRow>> {
  private RowsAssert(List<HiveRow> rows) {
    super(rows, RowsAssert.class);
  }

  public static RowsAssert assertThatRows(List<HiveRow> rows) {
    return new RowsAssert(rows);
  }

  /** An expected row: a value for each column. */
  public static List<@Nullable Object> row(@Nullable Object @Nullable ... values) {
    return InputRow.listOf(values);
  }

  /** These rows, in this order. A query without ORDER BY promises none. */
  public RowsAssert containsExactly(List<?>... rows) {
    return check(comparison(List.of(rows)).inOrder());
  }

  public RowsAssert containsExactlyInAnyOrder(List<?>... rows) {
    return check(comparison(List.of(rows)).inAnyOrder());
  }

  /** These rows, and perhaps others. */
  public RowsAssert contains(List<?>... rows) {
    return check(comparison(List.of(rows)).amongOthers());
  }

  /** The rows of a file such as {@link TableData#file} reads, in any order. */
  public RowsAssert matchesFile(Path file) {
    return matches(SeparatedValues.ofFile(file));
  }

  /** Like {@link #matchesFile}, from the classpath. */
  public RowsAssert matchesResource(String path) {
    return matches(SeparatedValues.ofResource(path));
  }

  public RowsAssert isEmpty() {
    return containsExactly();
  }

  public RowsAssert hasSize(int size) {
    return check(comparison(List.of()).ofSize(size));
  }

  /** These columns, each as {@code name} or {@code name type}. */
  public RowsAssert hasColumns(String... expected) {
    List<HiveColumn> columns = columns();
    List<String> found = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      boolean withType = i >= expected.length || expected[i].contains(" ");
      found.add(withType ? columns.get(i).toString() : columns.get(i).name());
    }
    Assertions.assertThat(found).as("the columns").containsExactly(expected);
    return this;
  }

  private RowsAssert matches(SeparatedValues text) {
    List<String> names = columns().stream().map(HiveColumn::name).toList();
    List<List<?>> rows = new ArrayList<>();
    text.rows(names, List.of()).forEach(row -> rows.add(row.arrangedAs(names)));
    return check(comparison(rows).inAnyOrder());
  }

  private Comparison comparison(List<List<?>> expected) {
    return new Comparison(
        columns(), actual.stream().<List<?>>map(HiveRow::values).toList(), expected);
  }

  private List<HiveColumn> columns() {
    isNotNull();
    if (actual instanceof HiveRows rows) {
      return rows.columns();
    }
    return actual.isEmpty() ? List.of() : actual.get(0).columns();
  }

  private RowsAssert check(Optional<String> difference) {
    difference.ifPresent(text -> failWithMessage("%n%s", text));
    return this;
  }
}
