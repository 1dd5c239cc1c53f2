package io.howdah.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;

/** Runs a main class of the tests in a JVM of its own, with no flags that a user would not have. */
public final class ChildJvm {
  private ChildJvm() {}

  /** On this JVM's classpath. */
  public static Process start(Class<?> main, String... args) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(args));
    return java(command);
  }

  /** Runs {@code java} with the arguments. Standard error joins standard output. */
  public static Process java(List<String> arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1"));
    Optional.ofNullable(System.getProperty("localRepository"))
        .ifPresent(repository -> command.add("-DlocalRepository=" + repository));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /** Writes the config into the folder, and returns the option that has {@code load()} find it. */
  public static String configOption(ClusterConfig cluster, Path folder) throws IOException {
    Path file = folder.resolve("howdah.properties");
    Properties properties = new Properties();
    properties.putAll(cluster.asMap());
    try (Writer out = Files.newBufferedWriter(file)) {
      properties.store(out, null);
    }
    return "-Dhowdah.config=" + file;
  }

  /** The rest of the next line of output that starts with the prefix. */
  public static String awaitLine(Process process, String prefix) throws IOException {
    StringJoiner before = new StringJoiner("\n");
    BufferedReader output = process.inputReader(UTF_8);
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(prefix)) {
        return line.substring(prefix.length());
      }
      before.add(line);
    }
    throw new AssertionError("No line starts with \"" + prefix + "\":\n" + before);
  }

  /** All output of a process that must end by itself, and well. */
  public static String output(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("the exit code, after:%n%s", output).isZero();
    return output;
  }
}
