package io.howdah.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs every suite, or those that {@code -Dbenchmark=yarn,livy:stage} names, and prints a row for
 * each target. It leaves {@code rows.tsv}, {@code chart.svg} and each suite's other output in
 * {@code benchmarks/target/results}. A suite that fails does not stop the others, but fails the
 * command.
 */
public final class Benchmarks {
  private static final List<String> SUITES =
      List.of("Yarn", "Livy", "Hive", "Streaming", "Azkaban", "Core", "Files", "Logs", "Servers");
  private static final int LINES_SHOWN = 30;

  private final Path results;
  private final PrintStream out;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  /** A suite's class, and perhaps one of its parts. */
  record Choice(String name, List<String> arguments) {}

  Benchmarks(Path results, PrintStream out) {
    this.results = results;
    this.out = out;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    String wanted = System.getProperty("benchmark", "");
    List<Choice> choices =
        (wanted.isBlank() ? SUITES : List.of(wanted.split(",")))
            .stream().map(Benchmarks::choose).toList();
    List<String> failures =
        new Benchmarks(Path.of("benchmarks/target/results"), System.out).run(choices);
    failures.forEach(System.err::println);
    System.exit(failures.isEmpty() ? 0 : 1);
  }

  private static Choice choose(String name) {
    List<String> words = new ArrayList<>(List.of(name.strip().split(":", 2)));
    String suite =
        SUITES.stream()
            .filter(words.get(0)::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "There is no benchmark " + name + ". Choose from " + SUITES));
    words.set(0, "io.howdah.benchmarks." + suite.toLowerCase(Locale.ROOT) + "." + suite + "Suite");
    return new Choice(name.strip().toLowerCase(Locale.ROOT), words);
  }

  /** Gives a message for each suite that failed. */
  List<String> run(List<Choice> choices) throws IOException, InterruptedException {
    Folders.delete(results);
    Files.createDirectories(results);
    add(Row.HEADINGS);
    out.println("|---".repeat(7) + "|");
    for (Choice choice : choices) {
      run(choice);
    }
    Files.writeString(results.resolve("chart.svg"), Chart.of(rows));
    return failures;
  }

  private void run(Choice choice) throws IOException, InterruptedException {
    long start = System.nanoTime();
    List<String> command =
        Jvm.command(ManagementFactory.getRuntimeMXBean().getInputArguments(), SuiteProcess.class);
    command.addAll(choice.arguments());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    List<String> other = new ArrayList<>();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(SuiteProcess.ROW)) {
          add(Row.parse(line.substring(SuiteProcess.ROW.length())));
        } else if (!line.isEmpty()) {
          other.add(line);
        }
      }
    }
    int code = process.waitFor();
    other.add("Exit code " + code + " after " + Threads.since(start).toSeconds() + " s");
    Path log = Files.write(results.resolve(choice.name().replace(':', '-') + ".log"), other);
    if (code != 0) {
      add(new Row("the rest of " + choice.name(), "", "", "", "", "", "FAILED"));
      List<String> words = other.stream().filter(line -> !line.startsWith("\tat ")).toList();
      failures.add(
          "%n%s failed. The end of %s:%n%s"
              .formatted(
                  choice.name(),
                  log,
                  String.join(
                      "\n", words.subList(Math.max(0, words.size() - LINES_SHOWN), words.size()))));
    }
  }

  private void add(Row row) throws IOException {
    out.println(row.markdown());
    rows.add(row);
    Files.write(results.resolve("rows.tsv"), rows.stream().map(Row::tabSeparated).toList());
  }
}
