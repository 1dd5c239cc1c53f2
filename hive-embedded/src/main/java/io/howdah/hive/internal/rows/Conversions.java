package io.howdah.hive.internal.rows;

import io.howdah.HowdahException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.jspecify.annotations.Nullable;

/** Turns a result's values into the types that a user asks for, where nothing is lost. */
public final class Conversions {
  private static final Map<Class<?>, Function<BigDecimal, Object>> EXACT =
      Map.of(
          Byte.class, BigDecimal::byteValueExact,
          Short.class, BigDecimal::shortValueExact,
          Integer.class, BigDecimal::intValueExact,
          Long.class, BigDecimal::longValueExact,
          BigInteger.class, BigDecimal::toBigIntegerExact,
          BigDecimal.class, number -> number,
          Double.class, BigDecimal::doubleValue);

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          List<RecordComponent> components = List.of(type.getRecordComponents());
          try {
            Constructor<?> canonical =
                type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return new Shape(components, canonical);
          } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private record Shape(List<RecordComponent> components, Constructor<?> constructor) {}

  /** Gives the value for a record's component. */
  @FunctionalInterface
  interface Components {
    @Nullable Object value(String name, Type type);
  }

  private Conversions() {}

  /**
   * The value as the type.
   *
   * @throws IllegalArgumentException with the reason
   */
  static @Nullable Object convert(@Nullable Object value, Type type) {
    Class<?> raw =
        Objects.requireNonNullElse(TypeUtils.getRawType(type, Object.class), Object.class);
    if (raw == Optional.class) {
      return Optional.ofNullable(value == null ? null : convert(value, argument(type, 0)));
    }
    Class<?> wanted = ClassUtils.primitiveToWrapper(raw);
    if (value == null) {
      if (raw.isPrimitive()) {
        throw new IllegalArgumentException(
            "it is NULL, which no " + raw + " can hold. Ask for " + wanted.getSimpleName() + ".");
      }
      return null;
    }
    if (value instanceof List<?> items && (wanted == List.class || wanted == Set.class)) {
      List<?> converted = items.stream().map(item -> convert(item, argument(type, 0))).toList();
      return wanted == List.class ? converted : new LinkedHashSet<>(converted);
    } else if (value instanceof Map<?, ?> entries && wanted == Map.class) {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      entries.forEach(
          (key, item) ->
              converted.put(convert(key, argument(type, 0)), convert(item, argument(type, 1))));
      return Collections.unmodifiableMap(converted);
    } else if (wanted.isInstance(value)) {
      return value;
    } else if (value instanceof Map<?, ?> fields && wanted.isRecord()) {
      return toRecord(wanted, (name, part) -> convert(field(fields, name), part));
    }
    return scalar(value, wanted);
  }

  private static Object scalar(Object value, Class<?> wanted) {
    Function<BigDecimal, Object> exact = EXACT.get(wanted);
    if (value instanceof Float real && wanted == Double.class) {
      return Double.valueOf(real.toString());
    } else if (value instanceof Long whole
        && wanted == Double.class
        && new BigDecimal(whole.doubleValue()).compareTo(BigDecimal.valueOf(whole)) != 0) {
      throw new IllegalArgumentException(value + " does not fit Double.");
    } else if (value instanceof Number && exact != null) {
      try {
        return exact.apply(new BigDecimal(value.toString()));
      } catch (ArithmeticException | NumberFormatException e) {
        throw new IllegalArgumentException(
            value + " does not fit " + wanted.getSimpleName() + ".", e);
      }
    } else if (value instanceof String text && wanted.isEnum()) {
      List<Enum<?>> constants =
          Stream.of(wanted.getEnumConstants()).<Enum<?>>map(each -> (Enum<?>) each).toList();
      return Stream.concat(
              constants.stream().filter(each -> each.name().equals(text)),
              constants.stream().filter(each -> each.name().equalsIgnoreCase(text)))
          .findFirst()
          .orElseThrow(() -> new IllegalArgumentException(text + " is none of " + constants + "."));
    }
    throw new IllegalArgumentException(
        "its value is of "
            + value.getClass().getTypeName()
            + ", not "
            + wanted.getTypeName()
            + ". Ask for that type, or cast in the query.");
  }

  static Object toRecord(Class<?> type, Components source) {
    Shape shape = SHAPES.get(type);
    @Nullable Object[] arguments = new Object[shape.components().size()];
    for (int i = 0; i < arguments.length; i++) {
      RecordComponent component = shape.components().get(i);
      arguments[i] = source.value(component.getName(), component.getGenericType());
    }
    try {
      return shape.constructor().newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new HowdahException("Could not make a " + type.getName() + ": " + cause, cause);
    }
  }

  /**
   * The key that a Java name stands for: {@code orderId} is {@code orderid} or {@code order_id}.
   */
  public static Optional<String> byJavaName(Map<?, ?> byLowerCase, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return byLowerCase.containsKey(lower)
        ? Optional.of(lower)
        : byLowerCase.keySet().stream()
            .map(String::valueOf)
            .filter(key -> key.replace("_", "").equalsIgnoreCase(name))
            .findFirst();
  }

  private static @Nullable Object field(Map<?, ?> fields, String name) {
    return fields.get(
        byJavaName(fields, name)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "it has no field " + name + ", only " + fields.keySet() + ".")));
  }

  private static Type argument(Type type, int position) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[position]
        : Object.class;
  }
}
