package io.howdah.azkaban.internal.local;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.azkaban.internal.model.HivePaths;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes the relative paths in a hive job start from the job's folder. Hive takes them from the
 * JVM's working directory, which on Azkaban is that folder, and here is the caller's.
 */
final class HiveFiles {
  private static final Pattern VARIABLE = Pattern.compile("^\\$\\{(?:hivevar:)?([^}:]+)}");
  private static final Pattern NOT_RELATIVE = Pattern.compile("[/$]|\\w+:");

  private final Attempt attempt;
  private final Map<String, String> variables;
  private final Map<Path, Path> sourced = new HashMap<>();

  HiveFiles(Attempt attempt, Map<String, String> variables) {
    this.attempt = attempt;
    this.variables = variables;
  }

  String anchor(String hql) {
    return HivePaths.replace(hql, (use, path) -> absolute(path, use.equals(HivePaths.SOURCE)));
  }

  private String absolute(String path, boolean isScript) {
    String start =
        VARIABLE
            .matcher(path)
            .replaceFirst(
                match ->
                    Matcher.quoteReplacement(
                        variables.getOrDefault(match.group(1), match.group())));
    if (NOT_RELATIVE.matcher(start).lookingAt()) {
      return path;
    }
    String full = attempt.directory() + "/" + start;
    return (isScript && !start.contains("${") ? anchoredCopy(Path.of(full)).toString() : full)
        .replace(File.separatorChar, '/');
  }

  /** A script that is sourced has relative paths of its own. */
  private Path anchoredCopy(Path script) {
    Path copy = sourced.get(script.normalize());
    if (copy == null) {
      copy = attempt.file("-" + sourced.size()).resolve(script.getFileName());
      sourced.put(script.normalize(), copy);
      try {
        Files.createDirectories(requireNonNull(copy.getParent()));
        Files.writeString(copy, anchor(HiveJobs.read(script)));
      } catch (IOException e) {
        throw new HowdahException("Cannot copy " + script + ": " + e, e);
      }
    }
    return copy;
  }
}
