package io.howdah.hive.internal.script;

import io.howdah.internal.Secrets;
import io.howdah.internal.Spelling;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.VariableSubstitution;
import org.jspecify.annotations.Nullable;

/**
 * Hive's substitution, made strict. Hive leaves a variable with no value in the text, so that
 * {@code insert overwrite ... where dt='${day}'} succeeds and empties the table.
 */
public final class Variables {
  /** Wider than Hive's pattern, which passes over a name with a space in it. */
  private static final Pattern LEFT_OVER = Pattern.compile("\\$\\{([^}$\\n'\"]*)}");

  private Variables() {}

  /**
   * The statement's text, with every variable filled in.
   *
   * @param secrets hears each value that is a secret
   */
  public static String fill(
      Statement statement, HiveConf conf, Map<String, String> variables, Consumer<String> secrets) {
    String text = statement.bound();
    if (!text.contains("${") || !conf.getBoolVar(HiveConf.ConfVars.HIVE_VARIABLE_SUBSTITUTE)) {
      return text;
    }
    String filled;
    try {
      filled = new Unlogged(variables, secrets).fill(conf, text);
    } catch (IllegalStateException e) {
      throw statement.refusal(
          "its variables cannot be filled in. "
              + String.valueOf(e.getMessage()).replace(" for expression " + text, "."),
          "see that no variable refers to itself.");
    }
    List<String> missing =
        LEFT_OVER.matcher(filled).results().map(match -> match.group(1)).distinct().toList();
    if (missing.isEmpty()) {
      return filled;
    }
    String first = missing.get(0);
    throw statement.refusal(
        missing.stream().map(name -> "${" + name + "}").collect(Collectors.joining(", "))
            + (missing.size() == 1 ? " has" : " have")
            + " no value, so the statement was not run.",
        hint(first, conf, variables) + " For the text itself, write $\\{" + first + "}.");
  }

  private static String hint(String missing, HiveConf conf, Map<String, String> variables) {
    String name = missing.replaceFirst("^hive(var|conf):", "").strip();
    if (!name.isEmpty() && conf.get(name) != null) {
      return "write ${hiveconf:" + name + "}, which has one.";
    }
    return Spelling.nearest(name, variables.keySet(), name.length() > 3 ? 2 : 1)
        .map(near -> "write ${hivevar:" + near + "}, which has one.")
        .orElse("give it a value, with the script or with SET.");
  }

  /** Hive's public method logs the whole text. */
  private static final class Unlogged extends VariableSubstitution {
    private final Consumer<String> secrets;

    Unlogged(Map<String, String> variables, Consumer<String> secrets) {
      super(() -> variables);
      this.secrets = secrets;
    }

    String fill(HiveConf conf, String text) {
      return substitute(
          conf, text, conf.getIntVar(HiveConf.ConfVars.HIVE_VARIABLE_SUBSTITUTE_DEPTH));
    }

    @Override
    protected @Nullable String getSubstitute(Configuration conf, String name) {
      String value = super.getSubstitute(conf, name);
      if (value != null && Secrets.isSecret(name, value)) {
        secrets.accept(value);
      }
      return value;
    }
  }
}
