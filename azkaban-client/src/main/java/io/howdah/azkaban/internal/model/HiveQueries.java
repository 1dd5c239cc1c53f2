package io.howdah.azkaban.internal.model;

import io.howdah.internal.Problems;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The ways in which a hive job names its statements. */
public final class HiveQueries {
  public static final String SCRIPT = "hive.script";
  public static final String QUERY = "hive.query";
  public static final String FILE = "hive.query.file";
  public static final String URL = "hive.query.url";
  public static final String ACTION = "azk.hive.action";
  public static final String EXECUTE = "execute.query";

  /** The keys {@code hive.query.00} to {@code .99}, which are all that Azkaban looks for. */
  public static final List<String> NUMBERED =
      IntStream.range(0, 100).mapToObj(i -> QUERY + (i < 10 ? ".0" : ".") + i).toList();

  private HiveQueries() {}

  /** The properties of a job that runs these statements. The job's name is for the error. */
  public static Map<String, String> properties(String job, List<String> statements) {
    Problems problems = new Problems("Job \"" + job + "\"");
    problems.addIf(
        statements.isEmpty() || statements.stream().anyMatch(String::isBlank),
        "it needs at least one statement, and none may be blank.");
    problems.addIf(
        statements.size() > NUMBERED.size(),
        "it has more than the 100 statements that Azkaban reads. Use FlowJob.hiveScript.");
    problems.throwIfAny();
    Map<String, String> properties = new LinkedHashMap<>(Map.of(ACTION, EXECUTE));
    for (int i = 0; i < statements.size(); i++) {
      properties.put(NUMBERED.get(i), ended(statements.get(i).strip()));
    }
    return properties;
  }

  /** Azkaban joins the keys as lines of one script, so each statement needs its semicolon. */
  private static String ended(String statement) {
    if (statement.substring(statement.lastIndexOf('\n') + 1).contains("--")) {
      return statement + "\n;";
    }
    return statement.endsWith(";") ? statement : statement + ";";
  }

  /** The script that stands in the properties themselves, if one does. */
  public static Optional<String> inline(Map<String, String> properties) {
    return Optional.ofNullable(properties.get(QUERY))
        .or(
            () ->
                NUMBERED.stream()
                    .map(properties::get)
                    .filter(Objects::nonNull)
                    .reduce((script, line) -> script + "\n" + line));
  }

  /** The path of the script, if the properties name one. */
  public static Optional<String> file(Map<String, String> properties) {
    return Optional.ofNullable(properties.getOrDefault(SCRIPT, properties.get(FILE)));
  }
}
