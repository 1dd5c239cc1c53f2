package io.howdah.hive;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row, as Java values. Immutable. Column names match in any case.
 *
 * <p>NULL is {@code null}. Decimals are {@link BigDecimal}s of the column's scale, dates {@link
 * LocalDate}s, timestamps {@link LocalDateTime}s, timestamps with local time zone {@link Instant}s
 * and binary values {@code byte[]}s. Arrays are lists, and maps and structs are ordered maps.
 *
 * <p>A getter converts only where nothing is lost, and otherwise throws {@link HowdahException}. So
 * does a getter of a primitive on NULL. Only a decimal is rounded, when it is read as a double.
 */
public interface HiveRow {
  List<HiveColumn> columns();

  /** The values, in the order of the columns. */
  List<@Nullable Object> values();

  /** The value at a position, counted from 0. */
  default @Nullable Object get(int position) {
    return values().get(position);
  }

  @Nullable Object get(String column);

  /** The value as the given type, which may be an enum, or a record for a struct. */
  <T> @Nullable T get(String column, Class<T> type);

  /**
   * The row as a record, whose component {@code orderId} takes the column {@code order_id} or
   * {@code orderid}. With any other type, the row's only column, which must not be NULL.
   */
  <T> T as(Class<T> type);

  default boolean isNull(String column) {
    return get(column) == null;
  }

  default @Nullable String getString(String column) {
    return get(column, String.class);
  }

  default int getInt(String column) {
    return requireNonNull(get(column, int.class));
  }

  default long getLong(String column) {
    return requireNonNull(get(column, long.class));
  }

  default double getDouble(String column) {
    return requireNonNull(get(column, double.class));
  }

  default boolean getBoolean(String column) {
    return requireNonNull(get(column, boolean.class));
  }

  default @Nullable BigDecimal getDecimal(String column) {
    return get(column, BigDecimal.class);
  }

  default @Nullable LocalDate getDate(String column) {
    return get(column, LocalDate.class);
  }

  default @Nullable LocalDateTime getTimestamp(String column) {
    return get(column, LocalDateTime.class);
  }

  default byte @Nullable [] getBytes(String column) {
    return get(column, byte[].class);
  }

  default @Nullable List<?> getList(String column) {
    return get(column, List.class);
  }

  /** A map, or a struct by the names of its fields. */
  default @Nullable Map<?, ?> getMap(String column) {
    return get(column, Map.class);
  }
}
