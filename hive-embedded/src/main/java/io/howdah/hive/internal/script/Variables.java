package io.howdah.hive.internal.script;

import io.howdah.internal.Secrets;
import io.howdah.internal.Spelling;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.VariableSubstitution;

/**
 * Hive's substitution, made strict. Hive leaves a variable with no value in the text, so that
 * {@code insert overwrite ... where dt='${day}'} succeeds and empties the table.
 */
public final class Variables {
  /** Wider than Hive's pattern, which passes over a name with a space in it. */
  private static final Pattern LEFT_OVER = Pattern.compile("\\$\\{([^}$\\n'\"]*)}");

  private Variables() {}

  /** The statement's text, with every variable filled in. */
  public static String fill(Statement statement, HiveConf conf, Map<String, String> variables) {
    String text = statement.bound();
    if (!text.contains("${") || !conf.getBoolVar(HiveConf.ConfVars.HIVE_VARIABLE_SUBSTITUTE)) {
      return text;
    }
    String filled;
    try {
      filled = new VariableSubstitution(() -> variables).substitute(conf, text);
    } catch (IllegalStateException e) {
      throw statement.refusal(
          "its variables cannot be filled in. " + Secrets.mask(String.valueOf(e.getMessage())),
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
}
