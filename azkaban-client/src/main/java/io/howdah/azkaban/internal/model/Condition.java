package io.howdah.azkaban.internal.model;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Flow 2.0 condition. Azkaban puts each {@code ${job:key}} in as a quoted string and has
 * JavaScript evaluate the text, so comparisons follow JavaScript's rules.
 */
public final class Condition {
  public static final Pattern OUTPUT = Pattern.compile("\\$\\{([^:{}]+):([^:{}]+)}");
  public static final Pattern MACRO =
      Pattern.compile("(?i)\\b(all_(success|failed|done)|one_(success|failed))\\b");

  private static final Pattern TOKEN =
      Pattern.compile("\\s*(" + OUTPUT + "|'[^']*'|\"[^\"]*\"|\\w+|&&|\\|\\||[=!]=|[<>!()])\\s*");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

  /** From the loosest to the tightest. */
  private static final List<Set<String>> OPERATORS =
      List.of(Set.of("||"), Set.of("&&"), Set.of("==", "!="), Set.of("<", ">"));

  private final Deque<String> tokens = new ArrayDeque<>();
  private final BiFunction<String, String, String> outputs;

  private Condition(String text, BiFunction<String, String, String> outputs) {
    this.outputs = outputs;
    Matcher token = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = token.end()) {
      if (!token.region(at, text.length()).lookingAt()) {
        throw new IllegalArgumentException("it cannot be read from \"" + text.substring(at) + "\"");
      }
      tokens.add(token.group(1));
    }
  }

  /** What the condition asks of the job's dependencies, in lower case. */
  public static String macro(Optional<String> condition) {
    return condition
        .map(text -> MACRO.matcher(text.replaceAll(OUTPUT + "|'[^']*'|\"[^\"]*\"", "")))
        .filter(Matcher::find)
        .map(macro -> macro.group().toLowerCase(Locale.ROOT))
        .orElse("all_success");
  }

  /**
   * Evaluates the part about outputs. A macro counts as true there.
   *
   * @param outputs gives the value for a job and a key
   * @throws IllegalArgumentException if the text is no expression
   */
  public static boolean holds(String text, BiFunction<String, String, String> outputs) {
    Condition condition = new Condition(text, outputs);
    Object result = condition.binary(0);
    if (!condition.tokens.isEmpty()) {
      throw new IllegalArgumentException("\"" + condition.tokens.element() + "\" is out of place");
    }
    return result.equals(true);
  }

  private Object binary(int level) {
    if (level == OPERATORS.size()) {
      return operand();
    }
    Object left = binary(level + 1);
    while (!tokens.isEmpty() && OPERATORS.get(level).contains(tokens.element())) {
      String operator = tokens.remove();
      Object right = binary(level + 1);
      left =
          switch (operator) {
            case "||" -> truthy(left) ? left : right;
            case "&&" -> truthy(left) ? right : left;
            case "==" -> difference(left, right) == 0;
            case "!=" -> difference(left, right) != 0;
            case "<" -> difference(left, right) < 0;
            default -> difference(left, right) > 0;
          };
    }
    return left;
  }

  private Object operand() {
    String token = Objects.requireNonNullElse(tokens.poll(), "");
    Matcher output = OUTPUT.matcher(token);
    if (token.equals("!")) {
      return !truthy(operand());
    } else if (token.equals("(")) {
      Object inside = binary(0);
      if (!")".equals(tokens.poll())) {
        throw new IllegalArgumentException("a bracket is never closed");
      }
      return inside;
    } else if (output.matches()) {
      return outputs.apply(output.group(1), output.group(2));
    } else if (token.startsWith("'") || token.startsWith("\"")) {
      return token.substring(1, token.length() - 1);
    } else if (token.matches("\\d+")) {
      return Double.valueOf(token);
    } else if (MACRO.matcher(token).matches()) {
      return true;
    }
    throw new IllegalArgumentException(
        token.isEmpty() ? "it ends too early" : "\"" + token + "\" is no operand");
  }

  /** Two strings compare as text, and anything else as numbers. NaN is unlike everything. */
  private static double difference(Object left, Object right) {
    return left instanceof String a && right instanceof String b
        ? a.compareTo(b)
        : number(left) - number(right);
  }

  private static double number(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    String text = value.toString().strip();
    if (text.isEmpty()) {
      return 0;
    }
    return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  private static boolean truthy(Object value) {
    return value instanceof String text ? !text.isEmpty() : number(value) != 0;
  }
}
