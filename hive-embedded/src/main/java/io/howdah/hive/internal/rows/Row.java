package io.howdah.hive.internal.rows;

import io.howdah.HowdahException;
import io.howdah.hive.HiveColumn;
import io.howdah.hive.HiveRow;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link HiveRow}. Rows are equal if their values are. */
public final class Row implements HiveRow {
  private final Schema schema;
  private final @Nullable Object[] values;

  public Row(Schema schema, @Nullable Object[] values) {
    this.schema = schema;
    this.values = values;
  }

  @Override
  public List<HiveColumn> columns() {
    return schema.columns();
  }

  @Override
  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  @Override
  public @Nullable Object get(String column) {
    return values[schema.position(column)];
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T get(String column, Class<T> type) {
    return (T) convert(schema.position(column), type);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> T as(Class<T> type) {
    if (type.isRecord()) {
      return (T)
          Conversions.toRecord(type, (name, wanted) -> convert(schema.position(name), wanted));
    }
    Object only = values.length == 1 ? convert(0, type) : null;
    if (only == null) {
      throw new HowdahException(
          "A row becomes a record, or its only column if that is not NULL. "
              + type.getName()
              + " is no record, and "
              + (values.length == 1 ? "the value is NULL." : "the columns are " + columns() + "."));
    }
    return (T) only;
  }

  private @Nullable Object convert(int position, Type type) {
    try {
      return Conversions.convert(values[position], type);
    } catch (IllegalArgumentException e) {
      throw new HowdahException(
          "Could not read the column " + columns().get(position) + ": " + e.getMessage(), e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row that && Arrays.deepEquals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < values.length; i++) {
      Object value =
          values[i] instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : values[i];
      text.add(columns().get(i).name() + "=" + value);
    }
    return text.toString();
  }
}
