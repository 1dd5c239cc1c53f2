package io.howdah.hive.internal;

import io.howdah.hive.HiveColumn;
import io.howdah.hive.HiveRow;
import io.howdah.hive.internal.rows.Row;
import io.howdah.hive.internal.rows.Schema;
import java.util.Iterator;
import java.util.List;

/** A statement's rows, still to be read. Used on the session's thread only. */
interface Result extends AutoCloseable {
  List<HiveColumn> columns();

  /** The next rows; none at the end. */
  List<HiveRow> next();

  @Override
  void close();

  /** A command's output, as one column. */
  static Result ofLines(List<String> lines) {
    Schema schema = new Schema(List.of(HiveColumn.of("line", "string")));
    Iterator<List<HiveRow>> batches =
        List.of(lines.stream().<HiveRow>map(line -> new Row(schema, new Object[] {line})).toList())
            .iterator();
    return new Result() {
      @Override
      public List<HiveColumn> columns() {
        return schema.columns();
      }

      @Override
      public List<HiveRow> next() {
        return batches.hasNext() ? batches.next() : List.of();
      }

      @Override
      public void close() {}
    };
  }
}
