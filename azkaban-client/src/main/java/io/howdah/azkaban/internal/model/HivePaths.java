package io.howdah.azkaban.internal.model;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the paths in HQL that name files of the machine that runs it. */
public final class HivePaths {
  public static final String SOURCE = "source";

  private static final String INPUT = "inpath";
  private static final Pattern WORD = Pattern.compile("\\S+");

  /** The last three branches pass over strings and comments, in which nothing is a path. */
  private static final Pattern USE =
      Pattern.compile(
          "(?im)\\blocal\\s+(?<quotedUse>inpath|directory)\\s+['\"](?<quoted>[^'\"]+)['\"]|(?:^|;)["
              + " \\t]*(?<bareUse>source|add\\s+(?:jar|file|archive)s?)[ \\t]+(?<bare>[^;,\\n"
              + "'\"]*[./][^;,\\n"
              + "'\"]*)(?=;|\\s*\\z)|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|--.*");

  private HivePaths() {}

  /** The files that the statements load, but for patterns. */
  public static List<String> inputs(String hql) {
    return paths(hql).stream()
        .filter(
            path ->
                path.use().equals(INPUT) && CharMatcher.anyOf("*?[{").matchesNoneOf(path.text()))
        .map(Use::text)
        .toList();
  }

  /** The HQL with each path changed by a function of its keyword, in lower case, and itself. */
  public static String replace(String hql, BinaryOperator<String> change) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (Use path : paths(hql)) {
      result.append(hql, done, path.start()).append(change.apply(path.use(), path.text()));
      done = path.start() + path.text().length();
    }
    return result.append(hql, done, hql.length()).toString();
  }

  private record Use(String use, String text, int start) {}

  private static List<Use> paths(String hql) {
    List<Use> paths = new ArrayList<>();
    Matcher match = USE.matcher(hql);
    while (match.find()) {
      if (match.group("quoted") != null) {
        paths.add(
            new Use(
                match.group("quotedUse").toLowerCase(Locale.ROOT),
                match.group("quoted"),
                match.start("quoted")));
      } else if (match.group("bare") != null) {
        String use = match.group("bareUse").toLowerCase(Locale.ROOT);
        WORD.matcher(hql)
            .region(match.start("bare"), match.end("bare"))
            .results()
            .forEach(word -> paths.add(new Use(use, word.group(), word.start())));
      }
    }
    return paths;
  }
}
