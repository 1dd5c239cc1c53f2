package io.howdah.benchmarks.hive;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The HQL that Howdah and the stock CliDriver both run. */
final class Workload {
  static final String FIRST =
      "create table words (freq int, word string); insert into words values (11, 'and');"
          + " select word, freq from words where freq > 10";

  static final String ROWS = "a million rows";
  static final String SCRIPT = "a script of 900 SETs and 100 SELECTs";
  static final String JOB = "a GROUP BY of a million rows";
  static final int REPEATS = 3;

  static final String SELECT = "select * from big";
  static final String GROUP_BY =
      "select count(*), max(n) from (select word, count(*) n from big group by word) t";

  private Workload() {}

  /** Writes the rows of the table {@code big}, and returns the statement that creates it. */
  static String bigTable() throws IOException {
    Path folder = Files.createTempDirectory("big");
    Random random = new Random(7);
    Files.write(
        folder.resolve("rows"),
        IntStream.range(0, 1_000_000)
            .mapToObj(
                id -> id + ",word" + random.nextInt(200_000) + "," + random.nextInt(9999) / 100.0)
            .toList());
    return "create external table big (id bigint, word string, price double) row format delimited fields terminated by ',' location '"
        + folder
        + "'";
  }

  static String script() {
    return IntStream.range(0, 100)
        .mapToObj(i -> ("set hivevar:n=" + i + ";\n").repeat(9) + "select ${n} + 1;\n")
        .collect(Collectors.joining());
  }

  /** Counts the lines that are printed, and keeps the last. */
  static final class Lines extends OutputStream {
    private final StringBuilder line = new StringBuilder();
    private String last = "";
    private long count;

    @Override
    public void write(int one) {
      if (one == '\n') {
        count++;
        last = line.toString();
        line.setLength(0);
      } else {
        line.append((char) one);
      }
    }

    /** What came since the last call. */
    String take() {
      String seen = summary(count, last);
      count = 0;
      return seen;
    }
  }

  static String summary(long count, String last) {
    return count + " rows, the last " + last;
  }
}
