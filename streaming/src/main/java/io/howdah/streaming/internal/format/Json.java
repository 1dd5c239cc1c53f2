package io.howdah.streaming.internal.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.howdah.HowdahException;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Jackson, set to refuse what it would otherwise round, zero or turn into null. In a driver on a
 * cluster it is Spark's own copy, so nothing here may need a version after 2.15.
 */
public final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .addModule(
              new SimpleModule("howdah")
                  .setDeserializerModifier(new WholeBeans())
                  .addDeserializer(BigDecimal.class, new SparkDecimals()))
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.ACCEPT_FLOAT_AS_INT,
              // A whole number is then milliseconds, for an Instant as for a Timestamp.
              DeserializationFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS)
          .enable(
              DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
              DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .withCoercionConfigDefaults(
              all -> all.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
          .build();

  private Json() {}

  /** The JSON of a value; null for null, which makes a tombstone. */
  public static byte @Nullable [] write(@Nullable Object value) {
    try {
      return value == null ? null : MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new HowdahException(
          "Could not write a value as JSON: "
              + e.getOriginalMessage()
              + ". Send a bean with getters, or a map. Records before it may have been sent.",
          e);
    }
  }

  /** A bean's decimal is DECIMAL(38,18) to Spark, which turns a larger one into null. */
  private static final class SparkDecimals extends NumberDeserializers.BigDecimalDeserializer {
    private static final long serialVersionUID = 1L;
    private static final int WHOLE_DIGITS = 20;

    @Override
    public BigDecimal deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      BigDecimal number = super.deserialize(parser, context);
      if (number != null && number.precision() - (long) number.scale() > WHOLE_DIGITS) {
        throw JsonMappingException.from(
            parser, number + " has more than " + WHOLE_DIGITS + " digits before the point");
      }
      return number;
    }
  }
}
