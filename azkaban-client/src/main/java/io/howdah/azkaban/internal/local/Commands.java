package io.howdah.azkaban.internal.local;

import io.howdah.azkaban.internal.model.CommandLine;
import io.howdah.azkaban.internal.model.HiveQueries;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The commands that a job's resolved properties stand for. */
final class Commands {
  private Commands() {}

  static List<List<String>> of(String type, Map<String, String> properties) {
    return switch (type) {
      case JobTypes.COMMAND -> numbered(properties);
      case JobTypes.JAVA, JobTypes.HADOOP_JAVA, JobTypes.JAVA_PROCESS ->
          List.of(java(type, properties));
      case JobTypes.HIVE -> List.of(hive(properties));
      default -> List.of();
    };
  }

  /** What stands between {@code java} and the class. */
  static List<String> jvmOptions(Map<String, String> properties) {
    List<String> options = new ArrayList<>(split(properties, "global.jvm.args"));
    options.addAll(split(properties, "jvm.args"));
    options.add("-Xms" + properties.getOrDefault("Xms", "64M"));
    options.add("-Xmx" + properties.getOrDefault("Xmx", "256M"));
    return options;
  }

  static List<String> split(Map<String, String> properties, String key) {
    return CommandLine.split(properties.getOrDefault(key, ""));
  }

  private static List<List<String>> numbered(Map<String, String> properties) {
    List<List<String>> commands = new ArrayList<>();
    do {
      commands.add(
          CommandLine.split(Attempt.require(properties, JobTypes.commandKey(commands.size()))));
    } while (properties.containsKey(JobTypes.commandKey(commands.size())));
    return commands;
  }

  private static List<String> java(String type, Map<String, String> properties) {
    List<String> command = new ArrayList<>(List.of("java"));
    command.addAll(jvmOptions(properties));
    command.add(Attempt.require(properties, JobTypes.classKey(type)));
    command.addAll(split(properties, JobTypes.MAIN_ARGS));
    return command;
  }

  private static List<String> hive(Map<String, String> properties) {
    List<String> command = new ArrayList<>(List.of("hive"));
    for (String kind : List.of("hiveconf", "hivevar")) {
      Layers.withPrefix(kind + ".", properties)
          .forEach((key, value) -> command.addAll(List.of("--" + kind, key + "=" + value)));
    }
    command.addAll(
        HiveQueries.file(properties)
            .map(file -> List.of("-f", file))
            .or(() -> HiveQueries.inline(properties).map(script -> List.of("-e", script)))
            .orElseGet(() -> List.of("-f", Attempt.require(properties, HiveQueries.SCRIPT))));
    return command;
  }
}
