package io.howdah.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for this JVM's Java. */
public final class Jvm {
  private Jvm() {}

  /** On this JVM's classpath. */
  public static List<String> command(List<String> options, Class<?> main) {
    return command(options, System.getProperty("java.class.path"), main.getName());
  }

  /** A list to which the program's arguments can be added. */
  public static List<String> command(List<String> options, String classpath, String main) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", classpath, main));
    return command;
  }
}
