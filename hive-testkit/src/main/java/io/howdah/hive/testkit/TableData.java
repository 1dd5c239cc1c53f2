package io.howdah.hive.testkit;

import io.howdah.InvalidInputException;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.testkit.internal.InputRow;
import io.howdah.hive.testkit.internal.SeparatedValues;
import io.howdah.hive.testkit.internal.TableLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows for a table of any format, which go in without a job. Not thread-safe.
 *
 * <p>Partition columns are given like any other, and columns that are not given are NULL. A value
 * is of the Java type that a query would return, or a number or text that stands for one exactly. A
 * struct is a record, a map or a list.
 */
public final class TableData {
  private final EmbeddedHive hive;
  private final String table;
  private final List<Function<List<String>, List<InputRow>>> sources = new ArrayList<>();
  private List<String> columns = List.of();
  private int rowsGiven;

  private TableData(EmbeddedHive hive, String table) {
    this.hive = hive;
    this.table = table;
  }

  /** The table's name may begin with its database's. */
  public static TableData into(EmbeddedHive hive, String table) {
    return new TableData(hive, table);
  }

  /** The columns of the rows and files that follow; by default all, with partition columns last. */
  public TableData columns(String... names) {
    columns = List.of(names);
    return this;
  }

  public TableData row(@Nullable Object @Nullable ... values) {
    List<String> named = columns;
    List<@Nullable Object> copy = InputRow.listOf(values);
    String place = "row " + ++rowsGiven;
    sources.add(all -> List.of(new InputRow(place, named.isEmpty() ? all : named, copy)));
    return this;
  }

  /** A row for each record or map, whose components or keys name the columns. */
  public TableData rows(Iterable<?> recordsOrMaps) {
    for (Object each : recordsOrMaps) {
      InputRow row = InputRow.of("row " + ++rowsGiven, each);
      sources.add(all -> List.of(row));
    }
    return this;
  }

  /**
   * The rows of a UTF-8 CSV or TSV file. Its first line names the columns, unless {@link #columns}
   * did. An empty cell and {@code \N} are NULL, and arrays, maps and structs are JSON.
   */
  public TableData file(Path file) {
    return separated(SeparatedValues.ofFile(file));
  }

  /** Like {@link #file}, from the classpath. */
  public TableData resource(String path) {
    return separated(SeparatedValues.ofResource(path));
  }

  private TableData separated(SeparatedValues text) {
    List<String> named = columns;
    sources.add(all -> text.rows(all, named));
    return this;
  }

  /**
   * Adds the rows to those that the table has.
   *
   * @throws InvalidInputException with every value that does not fit; then nothing is added
   */
  public void insert() {
    TableLoader.load(
        hive,
        table,
        all -> sources.stream().flatMap(source -> source.apply(all).stream()).toList());
  }
}
