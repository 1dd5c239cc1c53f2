package io.howdah.hive.testkit.internal;

import io.howdah.HowdahException;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.internal.HiveClient;
import io.howdah.hive.internal.script.Literals;
import io.howdah.internal.Folders;
import io.howdah.internal.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Writes rows to files of a table's format, and has Hive take them in with LOAD DATA. */
public final class TableLoader {
  private static final int MOST_PROBLEMS = 20;

  private final Table table;
  private final HiveConf conf = SessionState.get().getConf();
  private final List<String> names;
  private final List<TypeInfo> types;
  private final TableFiles files;
  private final Problems problems;

  /** For each partition's values, the rows without them. */
  private final Map<List<@Nullable Object>, List<List<@Nullable Object>>> partitions =
      new LinkedHashMap<>();

  private TableLoader(String name) throws Exception {
    String[] parts = Utilities.getDbTableName(name.replace("`", ""));
    Table found = Hive.get(conf).getTable(parts[0], parts[1], false);
    if (found == null || found.isView() || found.isMaterializedView() || found.isNonNative()) {
      throw new HowdahException(
          "Could not insert rows: "
              + String.join(".", parts)
              + (found == null
                  ? " does not exist. Create it first."
                  : " is no table with files of its own."));
    }
    table = found;
    List<FieldSchema> columns =
        Stream.concat(table.getCols().stream(), table.getPartCols().stream()).toList();
    names = columns.stream().map(FieldSchema::getName).toList();
    types =
        columns.stream()
            .map(column -> TypeInfoUtils.getTypeInfoFromTypeString(column.getType()))
            .toList();
    int stored = table.getCols().size();
    files = new TableFiles(table, conf, names.subList(0, stored), types.subList(0, stored));
    problems = new Problems("The data for " + name);
  }

  /** Loads the rows that the source gives for the table's columns. */
  public static void load(
      EmbeddedHive hive, String table, Function<List<String>, List<InputRow>> source) {
    Path folder = Folders.temporary("rows");
    try {
      List<String> loads =
          ((HiveClient) hive)
              .inSession(
                  () -> {
                    TableLoader loader = new TableLoader(table);
                    loader.take(source.apply(loader.names));
                    return loader.write(folder);
                  });
      loads.forEach(hive::execute);
    } finally {
      Folders.delete(folder);
    }
  }

  private void take(List<InputRow> rows) throws Exception {
    int stored = table.getCols().size();
    for (InputRow row : rows) {
      try {
        List<@Nullable Object> values = convert(row);
        files.checkItSurvives(values.subList(0, stored), row.place());
        partitions
            .computeIfAbsent(values.subList(stored, values.size()), partition -> new ArrayList<>())
            .add(values.subList(0, stored));
      } catch (IllegalArgumentException e) {
        problems.add(String.valueOf(e.getMessage()));
        if (problems.list().size() == MOST_PROBLEMS) {
          problems.add("the rows after " + row.place() + " were not checked.");
          break;
        }
      }
    }
    problems.throwIfAny();
  }

  private List<@Nullable Object> convert(InputRow row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Object given : row.arrangedAs(names)) {
      int column = values.size();
      try {
        values.add(HiveValues.of(given, types.get(column)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            row.place() + ", column " + names.get(column) + ": " + e.getMessage(), e);
      }
    }
    return values;
  }

  /** Returns the statements that load what was written. */
  private List<String> write(Path folder) throws Exception {
    List<String> loads = new ArrayList<>();
    for (var partition : partitions.entrySet()) {
      Path own = Files.createDirectory(folder.resolve("part" + loads.size()));
      files.write(partition.getValue(), own);
      loads.add(
          "load data local inpath "
              + Literals.of(own.toString())
              + " into table "
              + Literals.identifier(table.getDbName())
              + "."
              + Literals.identifier(table.getTableName())
              + partitionClause(partition.getKey()));
    }
    return loads;
  }

  private String partitionClause(List<@Nullable Object> values) {
    StringJoiner clause = new StringJoiner(", ", " partition (", ")").setEmptyValue("");
    for (int i = 0; i < values.size(); i++) {
      String text = Objects.toString(values.get(i), "");
      clause.add(
          Literals.identifier(table.getPartCols().get(i).getName())
              + " = "
              + Literals.of(
                  text.isEmpty() ? conf.getVar(HiveConf.ConfVars.DEFAULT_PARTITION_NAME) : text));
    }
    return clause.toString();
  }
}
