package io.howdah.benchmarks.hive;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Howdah's side of the {@link Workload}. */
public final class HowdahHive {
  private HowdahHive() {}

  public static void main(String[] part) throws Exception {
    Workload.Lines out = new Workload.Lines();
    try (EmbeddedHive hive = EmbeddedHive.temporaryBuilder().out(out).open()) {
      Function<String, Callable<Object>> cli =
          hql ->
              () -> {
                if (hive.cli("-S", "-e", hql) != 0) {
                  throw new IllegalStateException("This failed: " + hql);
                }
                return out.take();
              };
      if (part[0].equals("first")) {
        Child.lap("first", cli.apply(Workload.FIRST));
        return;
      }
      hive.execute(Workload.bigTable());
      for (int i = 0; i < Workload.REPEATS; i++) {
        Child.lap(Workload.ROWS + " through cli", cli.apply(Workload.SELECT));
        Child.lap(
            Workload.ROWS + " through query", () -> summary(hive.query(Workload.SELECT).stream()));
        Child.lap(Workload.ROWS + " through stream", () -> summary(hive.stream(Workload.SELECT)));
        Child.lap(Workload.JOB, cli.apply(Workload.GROUP_BY));
        Child.lap(Workload.SCRIPT, cli.apply(Workload.script()));
      }
    }
  }

  private static String summary(Stream<HiveRow> rows) {
    try (rows) {
      Iterator<HiveRow> next = rows.iterator();
      HiveRow last = next.next();
      long count = 1;
      for (; next.hasNext(); count++) {
        last = next.next();
      }
      return Workload.summary(
          count, last.values().stream().map(String::valueOf).collect(Collectors.joining("\t")));
    }
  }
}
