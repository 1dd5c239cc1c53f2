package io.howdah.benchmarks.hive;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import java.util.List;
import java.util.stream.Stream;

/** Howdah's side of the {@link Workload}. */
public final class HowdahHive implements Workload.Doors {
  private final EmbeddedHive hive;

  private HowdahHive(EmbeddedHive hive) {
    this.hive = hive;
  }

  public static void main(String[] part) throws Exception {
    Workload work = new Workload();
    try (EmbeddedHive hive = EmbeddedHive.temporaryBuilder().out(work.out()).open()) {
      work.run(part[0], new HowdahHive(hive));
    }
  }

  @Override
  public void cli(String hql) {
    if (hive.cli("-S", "-e", hql) != 0) {
      throw new IllegalStateException("This failed: " + hql);
    }
  }

  @Override
  public Stream<? extends List<?>> query(String hql) {
    return hive.query(hql).stream().map(HiveRow::values);
  }

  @Override
  public Stream<? extends List<?>> stream(String hql) {
    return hive.stream(hql).map(HiveRow::values);
  }
}
