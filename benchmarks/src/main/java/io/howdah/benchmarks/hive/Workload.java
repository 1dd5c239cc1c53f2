package io.howdah.benchmarks.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.benchmarks.LineOutput;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Tally;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The work that Howdah and the stock CliDriver both do, each in a JVM of its own. */
final class Workload {
  static final List<Integer> TABLE_SIZES = List.of(10, 100_000, 1_000_000);

  private static final String FIRST =
      "create table words (freq int, word string); insert into words values (11, 'and');"
          + " select word, freq from words where freq > 10";

  private final Tally printed = new Tally();

  /** The ways into a Hive. A row is the list of its values. */
  interface Doors {
    /** Prints to {@link Workload#out}. */
    void cli(String hql) throws Exception;

    Stream<? extends List<?>> query(String hql) throws Exception;

    Stream<? extends List<?>> stream(String hql) throws Exception;
  }

  OutputStream out() {
    return new LineOutput(printed::add);
  }

  /** Gives the first result, or serves a {@link Conversation} whose requests are like "cli 10". */
  void run(String part, Doors hive) throws Exception {
    if (part.equals("first")) {
      System.out.println(Child.LAP + cli(hive, FIRST).call());
      return;
    }
    for (int rows : TABLE_SIZES) {
      hive.cli(table(rows));
    }
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String request = requests.readLine(); request != null; request = requests.readLine()) {
      String[] words = request.split(" ", 2);
      Conversation.answer(Side.time(work(hive, words[0], Integer.parseInt(words[1]))));
    }
  }

  private Callable<Object> work(Doors hive, String kind, int size) {
    String all = "select * from rows" + size;
    return switch (kind) {
      case "cli" -> cli(hive, all);
      case "query" -> () -> Tally.of(hive.query(all));
      case "stream" -> () -> Tally.of(hive.stream(all));
      case "script" -> cli(hive, script(size));
      case "group" ->
          cli(
              hive,
              "select count(*), max(n) from (select word, count(*) n from rows%d group by word) t"
                  .formatted(size));
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private Callable<Object> cli(Doors hive, String hql) {
    return () -> {
      hive.cli(hql);
      return printed.take();
    };
  }

  /** Writes the rows of a table, and returns the statement that creates it. */
  private static String table(int rows) throws IOException {
    Path folder = Files.createTempDirectory("rows");
    Random random = new Random(7);
    Files.write(
        folder.resolve("rows"),
        IntStream.range(0, rows)
            .mapToObj(
                id -> id + ",word" + random.nextInt(200_000) + "," + random.nextInt(9999) / 100.0)
            .toList());
    return "create external table rows%d (id bigint, word string, price double) row format delimited fields terminated by ',' location '%s'"
        .formatted(rows, folder);
  }

  /** Every tenth statement is a SELECT, and the rest are SETs. */
  private static String script(int statements) {
    return IntStream.range(0, statements / 10)
        .mapToObj(i -> ("set hivevar:n=" + i + ";\n").repeat(9) + "select ${n} + 1;\n")
        .collect(Collectors.joining());
  }
}
