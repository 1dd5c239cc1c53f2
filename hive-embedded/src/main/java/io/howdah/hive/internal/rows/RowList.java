package io.howdah.hive.internal.rows;

import io.howdah.HowdahException;
import io.howdah.hive.HiveColumn;
import io.howdah.hive.HiveRow;
import io.howdah.hive.HiveRows;
import io.howdah.internal.config.Keys;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result in memory. */
public final class RowList extends AbstractList<HiveRow> implements HiveRows, RandomAccess {
  private static final int OBJECT_BYTES = 16;

  private final List<HiveColumn> columns;
  private final List<HiveRow> rows = new ArrayList<>();

  /** Takes batches until an empty one comes, or the rows would fill more than the limit. */
  public RowList(List<HiveColumn> columns, Supplier<List<HiveRow>> batches, long limit) {
    this.columns = columns;
    long bytes = 0;
    for (List<HiveRow> batch = batches.get(); !batch.isEmpty(); batch = batches.get()) {
      rows.addAll(batch);
      for (HiveRow row : batch) {
        bytes += weight(row.values());
      }
      if (bytes > limit) {
        throw new HowdahException(
            "The result takes more than "
                + limit
                + " bytes of memory. Read it with stream(), or raise "
                + Keys.READ_LIMIT.name()
                + ".");
      }
    }
  }

  /** About how much heap a value takes. */
  private static long weight(@Nullable Object value) {
    long bytes = OBJECT_BYTES;
    if (value instanceof String text) {
      bytes += OBJECT_BYTES + text.length();
    } else if (value instanceof byte[] binary) {
      bytes += binary.length;
    } else if (value instanceof Map<?, ?> map) {
      bytes += weight(map.keySet()) + weight(map.values());
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        bytes += weight(item);
      }
    }
    return bytes;
  }

  @Override
  public List<HiveColumn> columns() {
    return columns;
  }

  @Override
  public HiveRow get(int index) {
    return rows.get(index);
  }

  @Override
  public int size() {
    return rows.size();
  }
}
