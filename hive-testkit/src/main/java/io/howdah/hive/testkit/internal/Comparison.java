package io.howdah.hive.testkit.internal;

import io.howdah.hive.HiveColumn;
import io.howdah.hive.internal.rows.JavaValues;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * A result beside the rows that were expected. Each check gives the difference, if there is one.
 */
public final class Comparison {
  private static final int SHOWN_OF_A_KIND = 25;
  private static final String SAME = " ";
  private static final String MISSING = "-";
  private static final String UNEXPECTED = "+";

  private final List<HiveColumn> columns;
  private final List<List<String>> actual;
  private final List<List<String>> expected;

  private record Marked(String mark, List<String> cells) {}

  public Comparison(List<HiveColumn> columns, List<List<?>> actual, List<List<?>> expected) {
    this.columns = columns;
    this.actual = actual.stream().map(row -> row.stream().map(Comparison::show).toList()).toList();
    this.expected =
        expected.stream()
            .map(
                row ->
                    IntStream.range(0, row.size())
                        .mapToObj(i -> show(asColumn(row.get(i), i)))
                        .toList())
            .toList();
  }

  public Optional<String> inOrder() {
    return inAnyOrder()
        .or(
            () ->
                IntStream.range(0, actual.size())
                    .filter(i -> !actual.get(i).equals(expected.get(i)))
                    .mapToObj(this::outOfOrder)
                    .findFirst());
  }

  private String outOfOrder(int position) {
    return table(
        "The rows are right, but their order is not. Row "
            + (position + 1)
            + " should be (-), and is (+):",
        List.of(
            new Marked(MISSING, expected.get(position)),
            new Marked(UNEXPECTED, actual.get(position))));
  }

  public Optional<String> inAnyOrder() {
    return difference(UNEXPECTED);
  }

  public Optional<String> amongOthers() {
    return difference(SAME);
  }

  public Optional<String> ofSize(int size) {
    return actual.size() == size
        ? Optional.empty()
        : Optional.of(
            table(
                "Expected " + size + " rows, and got " + actual.size() + ":",
                actual.stream().map(row -> new Marked(SAME, row)).toList()));
  }

  private Optional<String> difference(String markOfOthers) {
    Map<List<String>, Integer> wanted = new HashMap<>();
    expected.forEach(row -> wanted.merge(row, 1, Integer::sum));
    List<Marked> rows = new ArrayList<>();
    actual.forEach(
        row ->
            rows.add(
                new Marked(wanted.merge(row, -1, Integer::sum) >= 0 ? SAME : markOfOthers, row)));
    expected.stream()
        .filter(row -> wanted.merge(row, -1, Integer::sum) >= 0)
        .forEach(row -> rows.add(new Marked(MISSING, row)));
    long missing = rows.stream().filter(row -> row.mark().equals(MISSING)).count();
    long unexpected = rows.stream().filter(row -> row.mark().equals(UNEXPECTED)).count();
    if (missing + unexpected == 0) {
      return Optional.empty();
    }
    // Sorted, a row that is nearly right stands next to the one that was meant.
    rows.sort(Comparator.comparing(row -> String.join("\t", row.cells())));
    return Optional.of(
        table(
            "The rows differ: " + missing + " missing (-), " + unexpected + " unexpected (+).",
            rows));
  }

  private String table(String heading, List<Marked> rows) {
    List<Marked> shown =
        new ArrayList<>(List.of(new Marked(SAME, columns.stream().map(HiveColumn::name).toList())));
    Map<String, Integer> counts = new HashMap<>();
    rows.stream()
        .filter(row -> counts.merge(row.mark(), 1, Integer::sum) <= SHOWN_OF_A_KIND)
        .forEach(shown::add);
    Map<Integer, Integer> widths = new HashMap<>();
    for (Marked row : shown) {
      IntStream.range(0, row.cells().size())
          .forEach(i -> widths.merge(i, row.cells().get(i).length(), Math::max));
    }
    StringJoiner text = new StringJoiner("\n").add(heading);
    for (Marked row : shown) {
      StringBuilder line = new StringBuilder(row.mark());
      for (int i = 0; i < row.cells().size(); i++) {
        String cell = row.cells().get(i);
        line.append(" | ")
            .append(cell)
            .append(" ".repeat(widths.getOrDefault(i, 0) - cell.length()));
      }
      text.add(line.toString().stripTrailing());
    }
    int left = rows.size() + 1 - shown.size();
    return left == 0 ? text.toString() : text + "\n  and " + left + " more";
  }

  /** A value that the column cannot hold stays as it is, and so shows as a difference. */
  private @Nullable Object asColumn(@Nullable Object value, int position) {
    if (position >= columns.size()) {
      return value;
    }
    try {
      TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(columns.get(position).type());
      return JavaValues.of(
          HiveValues.of(value, type),
          TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type));
    } catch (IllegalArgumentException misfit) {
      return value;
    }
  }

  /** Text that is equal for equal values, and shows what the eye would miss. */
  static String show(@Nullable Object value) {
    if (value instanceof String text) {
      return '"'
          + text.replace("\\", "\\\\")
              .replace("\"", "\\\"")
              .replace("\n", "\\n")
              .replace("\r", "\\r")
              .replace("\t", "\\t")
          + '"';
    } else if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(Comparison::show).collect(Collectors.joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> show(entry.getKey()) + ": " + show(entry.getValue()))
          .sorted()
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return Objects.toString(value, "NULL");
  }
}
