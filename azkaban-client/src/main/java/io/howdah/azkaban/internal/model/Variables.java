package io.howdah.azkaban.internal.model;

import io.howdah.HowdahException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Resolves a job's properties as Azkaban does: every {@code ${name}}, then every {@code $(...)}.
 */
public final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([\\w.]+)}");
  private static final int MAX_LENGTH = 16 << 20;

  private final Map<String, String> properties;
  private final boolean lenient;
  private final Map<String, String> known = new HashMap<>();
  private final Set<String> path = new LinkedHashSet<>();

  private Variables(Map<String, String> properties, boolean lenient) {
    this.properties = properties;
    this.lenient = lenient;
  }

  /**
   * Resolves every value, whether the job uses it or not.
   *
   * @param lenient whether a name that is not defined is left as it is, and is no failure
   */
  public static Map<String, String> resolve(Map<String, String> properties, boolean lenient) {
    Variables variables = new Variables(properties, lenient);
    Map<String, String> resolved = new TreeMap<>();
    properties.forEach(
        (key, value) -> {
          String text = value;
          if (text.indexOf('$') >= 0) {
            // The second pass is for names that the first one put together, as in ${db.${env}}.
            text = variables.substitute(variables.value(key, value));
            text = lenient && !references(text).isEmpty() ? text : Expressions.evaluate(key, text);
          }
          resolved.put(key, text);
        });
    return resolved;
  }

  /** The names that a value refers to. */
  public static List<String> references(String value) {
    int first = value.indexOf("${");
    if (first < 0) {
      return List.of();
    }
    List<String> names = new ArrayList<>();
    for (Matcher match = REFERENCE.matcher(value).region(first, value.length()); match.find(); ) {
      names.add(match.group(1));
    }
    return names;
  }

  /** The value with some text in place of each reference. */
  public static String withoutReferences(String value, String standIn) {
    return value.contains("${") ? REFERENCE.matcher(value).replaceAll(standIn) : value;
  }

  private String value(String key, String raw) {
    String value = known.get(key);
    if (value == null) {
      if (!path.add(key)) {
        throw new HowdahException(
            "Circular variable substitution: " + String.join(" -> ", path) + " -> " + key);
      }
      value = substitute(raw);
      path.remove(key);
      known.put(key, value);
    }
    return value;
  }

  private String substitute(String text) {
    StringBuilder result = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      String name = reference.group(1);
      String raw = properties.get(name);
      if (raw == null && !lenient) {
        // Azkaban's own words, so that one diagnosis serves here and there.
        throw new HowdahException(
            "Could not find variable substitution for variable(s) [%s]"
                .formatted(
                    String.join("->", Stream.concat(path.stream(), Stream.of(name)).toList())));
      }
      reference.appendReplacement(result, "");
      result.append(raw == null ? reference.group() : value(name, raw));
      if (result.length() > MAX_LENGTH) {
        throw new HowdahException("A value grows past 16 million characters at ${" + name + "}.");
      }
    }
    return reference.appendTail(result).toString();
  }
}
