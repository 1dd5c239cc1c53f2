package io.howdah.streaming.internal.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Refuses the objects that Jackson would fill up with zeros and nulls: one that lacks a primitive
 * field, one that misspells a field, and one that has none of the bean's fields.
 */
final class WholeBeans extends BeanDeserializerModifier {
  private static final long serialVersionUID = 1L;

  @Override
  public JsonDeserializer<?> modifyDeserializer(
      DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
    if (!(deserializer instanceof BeanDeserializer fields)) {
      return deserializer;
    }
    List<Property> properties = new ArrayList<>();
    fields
        .properties()
        .forEachRemaining(
            property -> {
              List<String> names = new ArrayList<>(List.of(property.getName()));
              property.findAliases(config).stream()
                  .map(PropertyName::getSimpleName)
                  .forEach(names::add);
              properties.add(new Property(names, property.getType().isPrimitive()));
            });
    return properties.isEmpty() ? deserializer : new Checked(deserializer, properties);
  }

  private record Property(List<String> names, boolean required) {
    boolean isAmong(List<String> seen) {
      for (String name : names) {
        if (seen.contains(name)) {
          return true;
        }
      }
      return false;
    }
  }

  private static final class Checked extends DelegatingDeserializer {
    private static final long serialVersionUID = 1L;

    private final List<Property> properties;

    Checked(JsonDeserializer<?> deserializer, List<Property> properties) {
      super(deserializer);
      this.properties = properties;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> deserializer) {
      return new Checked(deserializer, properties);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      if (!parser.isExpectedStartObjectToken()) {
        return super.deserialize(parser, context);
      }
      FieldNames seen = new FieldNames(parser);
      Object bean = super.deserialize(seen, context);
      int found = 0;
      for (Property property : properties) {
        if (property.isAmong(seen.names)) {
          found++;
        } else {
          allowAbsence(property, seen.names, parser);
        }
      }
      if (found == 0 && !seen.names.isEmpty()) {
        throw JsonMappingException.from(
            parser, "none of " + seen.names + " is a field of " + bean.getClass().getSimpleName());
      }
      return bean;
    }

    private void allowAbsence(Property absent, List<String> seen, JsonParser parser)
        throws JsonMappingException {
      String name = absent.names().get(0);
      for (String other : seen) {
        if (plain(other).equals(plain(name))
            && properties.stream().noneMatch(known -> known.names().contains(other))) {
          throw JsonMappingException.from(
              parser, "it has \"" + other + "\" where the bean has \"" + name + "\"");
        }
      }
      if (absent.required()) {
        throw JsonMappingException.from(
            parser, "it lacks \"" + name + "\", which as a primitive cannot be null");
      }
    }

    private static String plain(String name) {
      return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }
  }

  /** Notes the names of one object's fields as they are read. */
  private static final class FieldNames extends JsonParserDelegate {
    final List<String> names = new ArrayList<>();
    private final JsonStreamContext object;

    FieldNames(JsonParser parser) {
      super(parser);
      object = parser.getParsingContext();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Each level of nesting has one context.
    public JsonToken nextToken() throws IOException {
      JsonToken token = delegate.nextToken();
      if (token == JsonToken.FIELD_NAME && delegate.getParsingContext() == object) {
        names.add(delegate.currentName());
      }
      return token;
    }
  }
}
