package io.howdah.hive.internal.script;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.jspecify.annotations.Nullable;

/** Writes Java values as HQL constants. */
public final class Literals {
  /** The planner writes each constant out again, with a NUL as the start of an octal escape. */
  private static final Pattern LOOKS_OCTAL = Pattern.compile("\\x00[0-7]{2}");

  private Literals() {}

  /**
   * The constant for a value.
   *
   * @throws IllegalArgumentException with the fix, if HQL has none
   */
  public static String of(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID) {
      return text(value.toString());
    } else if (value instanceof Enum<?> constant) {
      return text(constant.name());
    } else if (value instanceof byte[] bytes) {
      return "unhex('" + HexFormat.of().formatHex(bytes) + "')";
    } else if (value instanceof Collection<?> items) {
      return "array(" + list(items) + ")";
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> of(entry.getKey()) + ", " + of(entry.getValue()))
          .collect(Collectors.joining(", ", "map(", ")"));
    }
    return time(value);
  }

  static String list(Collection<?> items) {
    return items.stream().map(Literals::of).collect(Collectors.joining(", "));
  }

  /** A quoted name. */
  public static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static String text(String text) {
    if (LOOKS_OCTAL.matcher(text).find()) {
      throw new IllegalArgumentException(
          "pass this text as bytes: Hive misreads a NUL character before two digits.");
    }
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\'' || next == '\\' || (next == '{' && i > 0 && text.charAt(i - 1) == '$')) {
        quoted.append('\\').append(next);
      } else if (next < ' ') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        quoted.append(next);
      }
    }
    return quoted.append('\'').toString();
  }

  private static String number(Number number) {
    // Hive reads the digits before it reads the sign, so the least of each type needs a cast.
    if (number instanceof Integer whole) {
      return whole == Integer.MIN_VALUE ? cast(number, "int") : whole.toString();
    } else if (number instanceof Long whole) {
      return whole == Long.MIN_VALUE ? cast(number, "bigint") : whole + "L";
    } else if (number instanceof Double real) {
      return Double.isFinite(real) ? real + "D" : cast(number, "double");
    } else if (number instanceof Float) {
      return cast(number, "float");
    } else if (number instanceof Short) {
      return cast(number, "smallint");
    } else if (number instanceof Byte) {
      return cast(number, "tinyint");
    } else if (number instanceof BigDecimal || number instanceof BigInteger) {
      BigDecimal exact = new BigDecimal(number.toString());
      HiveDecimal hives = HiveDecimal.create(exact);
      if (hives == null || hives.bigDecimalValue().compareTo(exact) != 0) {
        throw new IllegalArgumentException("round the decimal: Hive's have at most 38 digits.");
      }
      return hives + "BD";
    }
    throw unsupported(number);
  }

  private static String cast(Number number, String type) {
    return "cast('" + number + "' as " + type + ")";
  }

  private static String time(Object value) {
    if (value instanceof LocalDate || value instanceof java.sql.Date) {
      return "date '" + value + "'";
    } else if (value instanceof java.sql.Timestamp stamp) {
      return time(stamp.toLocalDateTime());
    } else if (value instanceof LocalDateTime time) {
      return "timestamp '" + clockTime(time) + "'";
    } else if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      Instant instant = Instant.from((TemporalAccessor) value);
      return "timestamplocaltz '"
          + clockTime(LocalDateTime.ofInstant(instant, ZoneOffset.UTC))
          + " UTC'";
    }
    throw unsupported(value);
  }

  private static String clockTime(LocalDateTime time) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
  }

  private static IllegalArgumentException unsupported(Object value) {
    return new IllegalArgumentException(
        "in place of a "
            + value.getClass().getTypeName()
            + ", pass text, a number, a boolean, a java.time value, bytes, a collection or a map.");
  }
}
