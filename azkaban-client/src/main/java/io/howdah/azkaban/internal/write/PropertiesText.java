package io.howdah.azkaban.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.internal.Utf8;
import java.util.HexFormat;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Properties as ASCII, since Azkaban reads its files as ISO-8859-1. {@link Properties#store} would
 * add the date, shuffle the keys, and escape every colon.
 */
final class PropertiesText {
  private static final Pattern IN_KEY = Pattern.compile("[^\\x21-\\x7E]|[\\\\=:#!]");
  private static final Pattern IN_VALUE = Pattern.compile("[^\\x20-\\x7E]|\\\\|\\A | \\z");
  private static final Pattern NOT_ASCII = Pattern.compile("(\\\\\\\\)|\\\\?([^\\x00-\\x7F])");

  private PropertiesText() {}

  static String of(Map<String, String> properties) {
    StringBuilder text = new StringBuilder();
    properties.forEach(
        (key, value) ->
            text.append(escape(IN_KEY, key))
                .append('=')
                .append(escape(IN_VALUE, value))
                .append('\n'));
    return text.toString();
  }

  /** A file that was saved as UTF-8, with the same lines and the same meaning. */
  static String ascii(byte[] file) {
    return NOT_ASCII
        .matcher(Utf8.withoutMark(new String(file, UTF_8)))
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) == null ? unicode(match.group(2)) : match.group(1)));
  }

  private static String escape(Pattern special, String text) {
    return special
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    switch (match.group()) {
                      case "\\", "=", ":", "#", "!" -> "\\" + match.group();
                      case "\n" -> "\\n";
                      default -> unicode(match.group());
                    }));
  }

  private static String unicode(String text) {
    return text.chars()
        .mapToObj(c -> "\\u" + HexFormat.of().withUpperCase().toHexDigits((char) c))
        .collect(Collectors.joining());
  }
}
