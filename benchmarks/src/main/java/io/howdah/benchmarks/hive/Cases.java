package io.howdah.benchmarks.hive;

import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs the HQL tests of {@code cases.txt}. Java 8 source, since HiveRunner's side compiles it too.
 */
final class Cases {
  static final int COUNT = 20;

  private Cases() {}

  static void launch(Class<?> tests) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .build(),
            listener);
    // Not to System.err, which Hive 3 closes after a SET.
    listener
        .getSummary()
        .getFailures()
        .forEach(failure -> failure.getException().printStackTrace(System.out));
    System.exit(listener.getSummary().getTestsSucceededCount() == COUNT ? 0 : 1);
  }

  /** Runs a case, counted from 1, and prints its sorted result. */
  static void run(
      int number,
      Consumer<String> execute,
      BiConsumer<String, List<Object[]>> insert,
      Function<String, List<? extends List<?>>> query) {
    String[] lines = read()[number].split("\n");
    for (String line : Arrays.copyOf(lines, lines.length - 1)) {
      if (line.startsWith("+")) {
        String[] tableAndRows = line.substring(1).split(": ", 2);
        insert.accept(
            tableAndRows[0],
            Stream.of(tableAndRows[1].split(" ")).map(Cases::row).collect(Collectors.toList()));
      } else {
        execute.accept(line);
      }
    }
    List<String> rows =
        query.apply(lines[lines.length - 1]).stream()
            .map(String::valueOf)
            .sorted()
            .collect(Collectors.toList());
    System.out.println("lap|" + rows);
  }

  private static Object[] row(String text) {
    return Stream.of(text.split(",")).map(cell -> cell.equals("null") ? null : cell).toArray();
  }

  private static String[] read() {
    try (Scanner text = new Scanner(Cases.class.getResourceAsStream("cases.txt"), "UTF-8")) {
      return text.useDelimiter("\\A").next().split("\n\n");
    }
  }
}
