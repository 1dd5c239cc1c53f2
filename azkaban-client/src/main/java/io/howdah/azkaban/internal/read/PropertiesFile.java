package io.howdah.azkaban.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import io.howdah.HowdahException;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.Utf8;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * A {@code .job} or {@code .properties} file, with the line of each key, which {@link Properties}
 * does not keep. Entries are UTF-8; comments may be in any encoding.
 */
public final class PropertiesFile {
  /** Azkaban trims these, or the spaces do no harm in them. */
  private static final Pattern TRIMMED =
      Pattern.compile(
          "command(\\.\\d+)?|hive\\.query(\\.\\d+)?|dependencies|retries|root\\.node|condition|(main|jvm)\\.args|\\w+\\.emails");

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Map<String, Integer> lines = new HashMap<>();
  private final String path;
  private final Findings findings;
  private boolean whole = true;

  /** Reads the file, and reports what is wrong with it. */
  public PropertiesFile(String path, Content content, Findings findings) {
    this.path = path;
    this.findings = findings;
    Definitions.read(path, content, findings).ifPresentOrElse(this::parse, () -> whole = false);
  }

  public Map<String, String> values() {
    return values;
  }

  Origin origin() {
    return new Origin(path, 1, lines);
  }

  /** False if something could not be read, so that what seems to be missing may not be. */
  boolean isWhole() {
    return whole;
  }

  private void parse(byte[] bytes) {
    // One char for each byte, until it is known which of them are comments.
    String text = new String(bytes, ISO_8859_1);
    Iterator<String> each =
        text.substring(text.startsWith("\u00EF\u00BB\u00BF") ? 3 : 0).lines().iterator();
    for (int number = 1; each.hasNext(); number++) {
      String line = each.next();
      int start = skipBlanks(line, 0);
      if (start == line.length() || line.charAt(start) == '#' || line.charAt(start) == '!') {
        continue;
      }
      int first = number;
      if (continues(line)) {
        StringBuilder joined = new StringBuilder(line);
        for (; continues(line) && each.hasNext(); number++) {
          line = each.next();
          joined.append('\n').append(line);
        }
        line = joined.toString();
      }
      if (!entry(line.substring(start), first)) {
        whole = false;
        if (text.indexOf('\0') >= 0) {
          // In UTF-16 every line would be reported.
          return;
        }
      }
    }
  }

  private boolean entry(String raw, int line) {
    try {
      String text = isAscii(raw) ? raw : Utf8.decode(raw.getBytes(ISO_8859_1), "this line");
      if (text.indexOf('\0') >= 0) {
        throw new HowdahException("this line is not UTF-8 text. Save it with the encoding UTF-8.");
      }
      boolean strayBlank = isBlank(text.charAt(text.length() - 1));
      if (text.indexOf('\\') < 0) {
        plain(text, line, strayBlank);
      } else {
        Properties parsed = new Properties();
        parsed.load(new StringReader(text));
        parsed.forEach((key, value) -> put((String) key, (String) value, line, strayBlank));
        if (strayBlank && continues(text.stripTrailing())) {
          findings.warn(
              Origin.of(path, line),
              "a space after the backslash keeps this value from going on in the next line. Remove"
                  + " it.");
        }
      }
      return true;
    } catch (HowdahException e) {
      findings.error(Origin.of(path, line), String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException | IOException e) {
      findings.error(
          Origin.of(path, line),
          "a backslash and u must be followed by four hex digits. Double the backslash.");
    }
    return false;
  }

  /** An entry with no escape in it, as nearly all are. */
  private void plain(String text, int line, boolean strayBlank) {
    int keyEnd = 0;
    while (keyEnd < text.length()
        && !isSeparator(text.charAt(keyEnd))
        && !isBlank(text.charAt(keyEnd))) {
      keyEnd++;
    }
    int start = skipBlanks(text, keyEnd);
    if (start < text.length() && isSeparator(text.charAt(start))) {
      start = skipBlanks(text, start + 1);
    }
    put(text.substring(0, keyEnd), text.substring(start), line, strayBlank);
  }

  private void put(String key, String value, int line, boolean strayBlank) {
    String earlier = values.put(key, value);
    Integer earlierLine = lines.put(key, line);
    if (earlier != null && !earlier.equals(value)) {
      findings.error(
          Origin.of(path, line),
          "\"%s\" is also set in line %s, which Azkaban drops in silence. Remove one."
              .formatted(key, earlierLine));
    }
    if (strayBlank && !value.isEmpty() && !TRIMMED.matcher(key).matches()) {
      findings.warn(
          Origin.of(path, line),
          "the value of \"" + key + "\" ends in a space, which Azkaban keeps. Remove it.");
    }
  }

  private static boolean continues(String line) {
    int end = line.length();
    while (end > 0 && line.charAt(end - 1) == '\\') {
      end--;
    }
    return (line.length() - end) % 2 == 1;
  }

  private static int skipBlanks(String text, int from) {
    int at = from;
    while (at < text.length() && isBlank(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isAscii(String text) {
    return CharMatcher.ascii().matchesAllOf(text);
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\f';
  }

  private static boolean isSeparator(char c) {
    return c == '=' || c == ':';
  }
}
