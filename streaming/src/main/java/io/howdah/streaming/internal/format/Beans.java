package io.howdah.streaming.internal.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.howdah.internal.Problems;
import io.howdah.streaming.internal.kafka.MalformedRecord;
import io.howdah.streaming.internal.kafka.Records;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decoders of JSON and CSV into a bean. One binder serves both, so they agree on every value. */
public final class Beans {
  private Beans() {}

  public static <T> Decoder<T> json(Class<T> type) {
    requireBean(type, List.of());
    return () -> {
      ObjectReader binder = Json.MAPPER.readerFor(type);
      return record -> {
        byte[] json = Records.checked(Records.present(record.value()), "value");
        return bind(type, () -> binder.readValue(json));
      };
    };
  }

  /** With no columns named, they are the bean's fields in the order of their declaration. */
  public static <T> Decoder<T> csv(Class<T> type, char separator, List<String> named) {
    List<String> properties = requireBean(type, named);
    List<String> columns = named.isEmpty() ? properties : named;
    return () -> {
      ObjectReader binder = Json.MAPPER.readerFor(type);
      CsvLine line = new CsvLine(separator, columns);
      return record -> {
        String[] cells = line.split(Records.value(record));
        return bind(type, () -> binder.readValue(asObject(columns, cells)));
      };
    };
  }

  private static JsonParser asObject(List<String> columns, String[] cells) throws IOException {
    TokenBuffer object = new TokenBuffer(Json.MAPPER, false);
    object.writeStartObject();
    for (int i = 0; i < cells.length; i++) {
      object.writeStringField(columns.get(i), cells[i]);
    }
    object.writeEndObject();
    return object.asParser();
  }

  private interface Binding {
    @Nullable Object read() throws IOException;
  }

  private static <T> T bind(Class<T> type, Binding binding) throws MalformedRecord {
    Object bean;
    try {
      bean = binding.read();
    } catch (IOException e) {
      throw new MalformedRecord(reason(e));
    }
    if (bean == null) {
      throw new MalformedRecord("it is JSON's null");
    }
    return type.cast(bean);
  }

  private static String reason(IOException failure) {
    String words =
        failure instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : failure.toString();
    // Jackson's advice is about settings that the user cannot reach.
    String reason =
        words.replaceAll(
            "(?s) ?\\((set |but could|bound as|start marker|not recognized).*|: (not allowed as per|enable `).*",
            "");
    return failure instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()
        ? mapping.getPath().stream()
                .map(step -> Objects.toString(step.getFieldName(), "" + step.getIndex()))
                .collect(Collectors.joining(".", "in \"", "\": "))
            + reason
        : reason;
  }

  /** The bean's properties, in the order of their fields. */
  private static List<String> requireBean(Class<?> type, List<String> columns) {
    Problems problems = new Problems("The bean " + type.getName());
    problems.addIf(
        !Modifier.isPublic(type.getModifiers())
            || Stream.of(type.getConstructors()).noneMatch(each -> each.getParameterCount() == 0),
        "Spark cannot make one. Use a public class, static if it is nested, with a public constructor that takes nothing. Spark takes no Java record.");
    List<String> properties = new ArrayList<>();
    for (var property :
        Json.MAPPER
            .getDeserializationConfig()
            .introspect(Json.MAPPER.constructType(type))
            .findProperties()) {
      if (property.hasSetter() || property.hasField()) {
        properties.add(property.getName());
        problems.addIf(
            !property.hasSetter() || !property.hasGetter(),
            "Spark would drop \"" + property.getName() + "\". Give it a getter and a setter.");
      }
    }
    problems.addIf(properties.isEmpty(), "it has no property with a getter and a setter.");
    for (String column : columns) {
      problems.addIf(
          !properties.contains(column),
          "it has no property for the column \"" + column + "\". It has " + properties + ".");
      problems.addIf(
          Collections.frequency(columns, column) > 1,
          "the column \"" + column + "\" is named twice.");
    }
    problems.throwIfAny();
    return List.copyOf(properties);
  }
}
