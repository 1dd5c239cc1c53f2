package io.howdah.azkaban.internal.model;

import io.howdah.HowdahException;
import org.apache.commons.jexl2.JexlEngine;
import org.apache.commons.jexl2.JexlException;
import org.apache.commons.jexl2.MapContext;

/** Azkaban's {@code $(...)}, which is a JEXL expression with no variables. */
public final class Expressions {
  private static final String OPEN = "$(";

  private Expressions() {}

  /** Replaces the expressions from last to first. One that gives null ends that, as in Azkaban. */
  static String evaluate(String key, String value) {
    String text = value;
    for (int start = text.lastIndexOf(OPEN); start >= 0; start = text.lastIndexOf(OPEN, start)) {
      int end = close(text, start);
      if (end < 0) {
        throw malformed(key, "a $( is never closed");
      }
      Object result;
      try {
        result =
            new JexlEngine()
                .createExpression(text.substring(start + 2, end))
                .evaluate(new MapContext());
      } catch (JexlException e) {
        throw malformed(key, String.valueOf(e.getMessage()));
      }
      if (result == null) {
        break;
      }
      text = text.substring(0, start) + result + text.substring(end + 1);
    }
    return text;
  }

  /** Whether the value holds a {@code $(...)} that JEXL cannot parse or has no value for. */
  public static boolean looksLikeShell(String value) {
    if (!value.contains(OPEN)) {
      return false;
    }
    String text = Variables.withoutReferences(value, "1");
    for (int start = text.lastIndexOf(OPEN); start >= 0; start = text.lastIndexOf(OPEN, start)) {
      int end = close(text, start);
      try {
        if (end < 0
            || !new JexlEngine()
                .createScript(text.substring(start + 2, end))
                .getVariables()
                .isEmpty()) {
          return true;
        }
      } catch (JexlException e) {
        return true;
      }
      text = text.substring(0, start) + "1" + text.substring(end + 1);
    }
    return false;
  }

  private static int close(String text, int start) {
    int depth = 0;
    for (int i = start + 1; i < text.length(); i++) {
      if (text.charAt(i) == '(') {
        depth++;
      } else if (text.charAt(i) == ')' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  private static HowdahException malformed(String key, String reason) {
    return new HowdahException("Expression in " + key + " not well formed. " + reason);
  }
}
