package io.howdah.hive.testkit.internal;

import io.howdah.HowdahException;
import io.howdah.hive.internal.rows.Conversions;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row as the user gave it.
 *
 * @param place where it stands, as in "orders.csv, line 3"
 */
public record InputRow(String place, List<String> names, List<@Nullable Object> values) {
  /** A lone null argument arrives as no array at all. */
  public static List<@Nullable Object> listOf(@Nullable Object @Nullable [] values) {
    return values == null ? Collections.singletonList(null) : Arrays.asList(values.clone());
  }

  /** From a record or a map. */
  public static InputRow of(String place, Object recordOrMap) {
    Map<String, @Nullable Object> parts = new LinkedHashMap<>();
    if (recordOrMap instanceof Map<?, ?> map) {
      map.forEach((key, value) -> parts.put(String.valueOf(key), value));
    } else if (recordOrMap instanceof Record) {
      for (RecordComponent component : recordOrMap.getClass().getRecordComponents()) {
        parts.put(component.getName(), read(component, recordOrMap));
      }
    } else {
      throw new IllegalArgumentException(
          place + " is a " + recordOrMap.getClass().getName() + ", and no record or map.");
    }
    return new InputRow(place, List.copyOf(parts.keySet()), new ArrayList<>(parts.values()));
  }

  private static @Nullable Object read(RecordComponent component, Object owner) {
    try {
      var accessor = component.getAccessor();
      accessor.setAccessible(true);
      return accessor.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new HowdahException("Could not read " + component + ": " + e, e);
    }
  }

  /**
   * The position of the column that a name stands for, in any case and with spaces for underscores.
   */
  static OptionalInt position(String name, List<String> columns) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      positions.put(columns.get(i).toLowerCase(Locale.ROOT), i);
    }
    return Conversions.byJavaName(positions, name)
        .or(() -> Conversions.byJavaName(positions, name.replace(" ", "")))
        .map(positions::get)
        .map(OptionalInt::of)
        .orElseGet(OptionalInt::empty);
  }

  /**
   * A value for each of the columns, in their order.
   *
   * @throws IllegalArgumentException if the row does not fit them
   */
  public List<@Nullable Object> arrangedAs(List<String> columns) {
    if (values.size() != names.size()) {
      throw new IllegalArgumentException(
          place + " has " + values.size() + " values for the columns " + names + ".");
    } else if (names.equals(columns)) {
      return values;
    }
    @Nullable Object[] arranged = new Object[columns.size()];
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      int position =
          position(name, columns)
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "there is no column " + name + ", only " + columns + "."));
      if (!taken.add(position)) {
        throw new IllegalArgumentException("the column " + name + " is named twice.");
      }
      arranged[position] = values.get(i);
    }
    return Arrays.asList(arranged);
  }
}
