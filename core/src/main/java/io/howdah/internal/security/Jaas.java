package io.howdah.internal.security;

import java.util.Map;
import java.util.TreeMap;

/** Writes the one-line JAAS configuration that Kafka's clients and brokers take. */
public final class Jaas {
  private Jaas() {}

  /** The names of the options must be words, which may hold dots. */
  public static String line(String module, Map<String, String> options) {
    StringBuilder line = new StringBuilder(module).append(" required");
    new TreeMap<>(options)
        .forEach((name, value) -> line.append(' ').append(name).append('=').append(quoted(value)));
    return line.append(';').toString();
  }

  /** As {@link java.io.StreamTokenizer} reads it. */
  private static String quoted(String text) {
    return "\""
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + "\"";
  }
}
