package io.howdah.hive.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Turns a user's values into those of Hive's standard Java object inspectors. Hive's own converters
 * make NULL of what does not fit, and round or cut the rest; these throw.
 */
final class HiveValues {
  /** Also as spreadsheets save it in China and Japan: 2027/1/2 3:04. */
  private static final Pattern YEAR_FIRST =
      Pattern.compile("^(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)(?:[ T](\\d\\d?))?");

  private HiveValues() {}

  /**
   * The value as the type.
   *
   * @throws IllegalArgumentException with the reason and the fix
   */
  static @Nullable Object of(@Nullable Object value, TypeInfo type) {
    if (value instanceof Optional<?> optional) {
      return of(optional.orElse(null), type);
    } else if (value == null) {
      return null;
    }
    try {
      return type instanceof PrimitiveTypeInfo primitive
          ? primitive(value, primitive)
          : complex(value instanceof String json ? JSON.parse(json) : value, type);
    } catch (ArithmeticException | NumberFormatException | DateTimeException | JSONException e) {
      throw misfit(value, type);
    }
  }

  private static @Nullable Object complex(@Nullable Object value, TypeInfo type) {
    if (value == null) {
      return null;
    } else if (type instanceof ListTypeInfo list && value instanceof Collection<?> items) {
      return new ArrayList<>(
          items.stream().map(item -> of(item, list.getListElementTypeInfo())).toList());
    } else if (type instanceof MapTypeInfo map && value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      entries.forEach(
          (key, item) ->
              converted.put(of(key, map.getMapKeyTypeInfo()), of(item, map.getMapValueTypeInfo())));
      return converted;
    } else if (type instanceof StructTypeInfo struct) {
      List<String> names = struct.getAllStructFieldNames();
      InputRow given =
          value instanceof List<?> fields
              ? new InputRow("the struct", names, new ArrayList<>(fields))
              : InputRow.of("the struct", value);
      List<@Nullable Object> fields = new ArrayList<>();
      for (Object field : given.arrangedAs(names)) {
        fields.add(of(field, struct.getAllStructFieldTypeInfos().get(fields.size())));
      }
      return fields;
    }
    throw misfit(value, type);
  }

  private static Object primitive(Object value, PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case STRING -> text(value, type);
      case VARCHAR -> new HiveVarchar(text(value, type), ((BaseCharTypeInfo) type).getLength());
      case CHAR -> new HiveChar(text(value, type), ((BaseCharTypeInfo) type).getLength());
      case BINARY -> value instanceof byte[] bytes ? bytes : text(value, type).getBytes(UTF_8);
      case BOOLEAN -> truth(value, type);
      case BYTE -> number(value).byteValueExact();
      case SHORT -> number(value).shortValueExact();
      case INT -> number(value).intValueExact();
      case LONG -> number(value).longValueExact();
      case FLOAT -> real(value, BigDecimal::floatValue).floatValue();
      case DOUBLE -> real(value, BigDecimal::doubleValue).doubleValue();
      case DECIMAL -> decimal(value, (DecimalTypeInfo) type);
      case DATE -> Date.ofEpochDay(Math.toIntExact(date(value, type).toEpochDay()));
      case TIMESTAMP -> {
        LocalDateTime time = LocalDateTime.parse(iso(value));
        yield Timestamp.ofEpochSecond(
            time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
      }
      case TIMESTAMPLOCALTZ -> {
        ZoneId zone = ((TimestampLocalTZTypeInfo) type).getTimeZone();
        yield new TimestampTZ(instant(value, zone).atZone(zone));
      }
      default -> throw misfit(value, type);
    };
  }

  private static String text(Object value, TypeInfo type) {
    if (!(value instanceof CharSequence
        || value instanceof Character
        || value instanceof Enum
        || value instanceof UUID)) {
      throw misfit(value, type);
    }
    String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
    if (type instanceof BaseCharTypeInfo bounded
        && text.codePointCount(0, text.length()) > bounded.getLength()) {
      throw misfit(value, type);
    }
    return text;
  }

  private static boolean truth(Object value, TypeInfo type) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw misfit(value, type);
    };
  }

  private static BigDecimal number(Object value) {
    return new BigDecimal(value.toString().strip());
  }

  private static Number real(Object value, Function<BigDecimal, Number> rounding) {
    String text = value.toString().strip();
    if (text.matches("NaN|-?Infinity|-0\\.0")) {
      return Double.parseDouble(text);
    }
    Number real = rounding.apply(number(value));
    if (Double.isInfinite(real.doubleValue())) {
      throw new ArithmeticException();
    }
    return real;
  }

  private static HiveDecimal decimal(Object value, DecimalTypeInfo type) {
    BigDecimal scaled = number(value).setScale(type.scale(), RoundingMode.UNNECESSARY);
    if (scaled.signum() != 0 && scaled.precision() > type.precision()) {
      throw misfit(value, type);
    }
    return HiveDecimal.create(scaled);
  }

  /** A spreadsheet may save a date as its midnight. */
  private static LocalDate date(Object value, TypeInfo type) {
    LocalDateTime time = LocalDateTime.parse(iso(value));
    if (!time.toLocalDate().atStartOfDay().equals(time)) {
      throw misfit(value, type);
    }
    return time.toLocalDate();
  }

  /** A time that has no offset of its own is one in the zone. */
  static Instant instant(Object value, ZoneId zone) {
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            iso(value), ZonedDateTime::from, LocalDateTime::from);
    return time instanceof LocalDateTime local
        ? local.atZone(zone).toInstant()
        : Instant.from(time);
  }

  private static String iso(Object value) {
    String text =
        YEAR_FIRST
            .matcher(value.toString().strip())
            .replaceFirst(
                date ->
                    "%s-%s-%s%s"
                        .formatted(
                            date.group(1),
                            twoDigits(date.group(2)),
                            twoDigits(date.group(3)),
                            date.group(4) == null ? "" : "T" + twoDigits(date.group(4))));
    return text.contains("T") ? text : text + "T00:00";
  }

  private static String twoDigits(String number) {
    return number.length() == 1 ? "0" + number : number;
  }

  private static IllegalArgumentException misfit(Object value, TypeInfo type) {
    String name = type.getTypeName();
    String form =
        switch (name.replaceFirst("[(< ].*", "")) {
          case "date" -> " Write it as 2027-01-31.";
          case "timestamp" -> " Write it as 2027-01-31 23:59:00.";
          case "boolean" -> " Write true or false.";
          case "array", "map", "struct" -> " In text, write it as JSON.";
          case "tinyint", "smallint", "int", "bigint", "float", "double", "decimal" ->
              " Write a number in its range as -1234.5, with no unit and no grouping.";
          default -> "";
        };
    return new IllegalArgumentException(
        (value instanceof String ? "\"" + value + "\"" : value)
            + " does not fit "
            + name
            + "."
            + form);
  }
}
