package io.howdah.hive.internal.rows;

import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/** Takes the place of the formatter that would make tab-separated text of each fetched row. */
public final class JavaValues implements FetchFormatter<@Nullable Object[]> {
  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public @Nullable Object[] convert(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<? extends StructField> fields = struct.getAllStructFieldRefs();
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      StructField field = fields.get(i);
      values[i] = of(struct.getStructFieldData(row, field), field.getFieldObjectInspector());
    }
    return values;
  }

  @Override
  public void close() {}

  /** A copy that shares nothing with Hive's object, which Hive uses again for the next row. */
  public static @Nullable Object of(@Nullable Object data, ObjectInspector inspector) {
    if (data == null) {
      return null;
    }
    return switch (inspector.getCategory()) {
      case PRIMITIVE -> primitive(data, (PrimitiveObjectInspector) inspector);
      case LIST -> list(data, (ListObjectInspector) inspector);
      case MAP -> map(data, (MapObjectInspector) inspector);
      case STRUCT -> struct(data, (StructObjectInspector) inspector);
      case UNION -> {
        UnionObjectInspector union = (UnionObjectInspector) inspector;
        yield of(union.getField(data), union.getObjectInspectors().get(union.getTag(data)));
      }
    };
  }

  private static @Nullable Object primitive(Object data, PrimitiveObjectInspector inspector) {
    if (inspector.getPrimitiveCategory() == PrimitiveObjectInspector.PrimitiveCategory.VOID) {
      return null;
    }
    Object value = inspector.getPrimitiveJavaObject(data);
    if (value instanceof HiveDecimal decimal) {
      return decimal.bigDecimalValue().setScale(inspector.scale(), RoundingMode.HALF_UP);
    } else if (value instanceof HiveBaseChar text) {
      return text.getValue();
    } else if (value instanceof Date date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    } else if (value instanceof Timestamp time) {
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    } else if (value instanceof TimestampTZ time) {
      return time.getZonedDateTime().toInstant();
    } else if (value instanceof HiveIntervalDayTime interval) {
      return Duration.ofSeconds(interval.getTotalSeconds(), interval.getNanos());
    } else if (value instanceof HiveIntervalYearMonth interval) {
      return Period.ofMonths(interval.getTotalMonths()).normalized();
    }
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }

  private static @Nullable Object list(Object data, ListObjectInspector inspector) {
    List<?> items = inspector.getList(data);
    return items == null
        ? null
        : items.stream().map(item -> of(item, inspector.getListElementObjectInspector())).toList();
  }

  private static @Nullable Object map(Object data, MapObjectInspector inspector) {
    Map<?, ?> entries = inspector.getMap(data);
    if (entries == null) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
    entries.forEach(
        (key, value) ->
            copy.put(
                of(key, inspector.getMapKeyObjectInspector()),
                of(value, inspector.getMapValueObjectInspector())));
    return Collections.unmodifiableMap(copy);
  }

  private static Object struct(Object data, StructObjectInspector inspector) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (StructField field : inspector.getAllStructFieldRefs()) {
      fields.put(
          field.getFieldName(),
          of(inspector.getStructFieldData(data, field), field.getFieldObjectInspector()));
    }
    return Collections.unmodifiableMap(fields);
  }
}
