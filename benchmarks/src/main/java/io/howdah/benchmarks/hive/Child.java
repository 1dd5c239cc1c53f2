package io.howdah.benchmarks.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.benchmarks.Side;
import io.howdah.internal.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;

/** A JVM that prints a line for each piece of work, as {@code lap|name|nanoseconds|result}. */
record Child(Path folder, List<String> command) {
  /** The time since the JVM was started is taken outside it. */
  record Lap(String name, Duration own, Duration sinceStart, String result) {}

  /** On this JVM's Java and classpath. */
  static Child of(Path folder, Class<?> main, String... options) {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return new Child(folder, command);
  }

  /** For the child: does the work, and prints its line. */
  static void lap(String name, Callable<Object> work) throws Exception {
    Side.Sample sample = Side.time(work);
    System.out.println("lap|" + name + "|" + sample.time().toNanos() + "|" + sample.result());
  }

  List<Lap> run(String... arguments) throws IOException, InterruptedException {
    Path own = Files.createTempDirectory(folder, "run");
    List<String> all = new ArrayList<>(command);
    all.add(1, "-Djava.io.tmpdir=" + own);
    all.addAll(List.of(arguments));
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(all).directory(own.toFile()).redirectErrorStream(true).start();
    List<Lap> laps = new ArrayList<>();
    StringJoiner other = new StringJoiner("\n");
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        String[] parts = line.split("\\|", 4);
        if (parts[0].equals("lap")) {
          laps.add(
              new Lap(
                  parts[1],
                  Duration.ofNanos(Long.parseLong(parts[2])),
                  Threads.since(start),
                  parts[3]));
        } else {
          other.add(line);
        }
      }
    }
    if (process.waitFor() != 0 || laps.isEmpty()) {
      throw new IllegalStateException(command.get(command.size() - 1) + " failed:\n" + other);
    }
    return laps;
  }
}
