package io.howdah.benchmarks.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.benchmarks.Jvm;
import io.howdah.internal.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A JVM in a folder of its own, which prints {@code lap|result} for each piece of work. */
record Child(Path folder, List<String> command) {
  static final String LAP = "lap|";

  /** The time since the JVM was started is taken outside it. */
  record Lap(Duration sinceStart, String result) {}

  /** On this JVM's Java and classpath. */
  static Child of(Path folder, Class<?> main, String... options) {
    return new Child(folder, Jvm.command(List.of(options), main));
  }

  Process start(String... arguments) throws IOException {
    Path own = Files.createTempDirectory(folder, "run");
    List<String> all = new ArrayList<>(command);
    all.add(1, "-Djava.io.tmpdir=" + own);
    all.addAll(List.of(arguments));
    return new ProcessBuilder(all).directory(own.toFile()).redirectErrorStream(true).start();
  }

  List<Lap> run(String... arguments) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = start(arguments);
    List<Lap> laps = new ArrayList<>();
    StringJoiner other = new StringJoiner("\n");
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(LAP)) {
          laps.add(new Lap(Threads.since(start), line.substring(LAP.length())));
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
