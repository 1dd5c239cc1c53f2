package io.howdah.benchmarks.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.hadoop.internal.Opens;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hadoop.hive.cli.CliSessionState;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive's own CliDriver on the {@link Workload}, embedded as people do it: the flags and settings
 * that it needs in order to run, and the quickest way to an empty metastore, which is Derby in
 * memory with tables made on demand.
 */
public final class StockHive implements Workload.Doors {
  private static final int FETCH = 1000;

  private final CliDriver cli = new CliDriver();

  private StockHive() {}

  static Child child(Path folder) {
    return Child.of(
        folder, StockHive.class, Opens.flags(io.howdah.hive.internal.Startup.OPENS).split(" "));
  }

  public static void main(String[] part) throws Exception {
    String folder = System.getProperty("java.io.tmpdir");
    HiveConf conf = new HiveConf(SessionState.class);
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:stock;create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("hive.query.reexecution.stats.persist.scope", "query");
    conf.set("hive.metastore.warehouse.dir", folder + "/warehouse");
    conf.set("hive.exec.scratchdir", folder + "/scratch");
    conf.set("hadoop.tmp.dir", folder + "/hadoop");
    conf.set("mapreduce.jobtracker.staging.root.dir", folder + "/staging");
    conf.set("hive.session.silent", "true");
    // Log4j 1 would otherwise have DataNucleus spell out debug messages that nobody reads.
    org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);

    Workload work = new Workload();
    CliSessionState state = new CliSessionState(conf);
    state.out = new SessionStream(work.out(), true, UTF_8.name());
    state.err = new SessionStream(System.err, true, UTF_8.name());
    SessionState.start(state);
    work.run(part[0], new StockHive());
    System.exit(0);
  }

  @Override
  public void cli(String hql) throws CommandProcessorException {
    cli.processLine(hql);
  }

  @Override
  public Stream<? extends List<?>> query(String hql) throws CommandProcessorException {
    try (Stream<? extends List<?>> rows = stream(hql)) {
      return rows.toList().stream();
    }
  }

  /** Hive's Driver gives each row as text. Its values are found with the least work. */
  @Override
  public Stream<? extends List<?>> stream(String hql) throws CommandProcessorException {
    IDriver driver = DriverFactory.newDriver(SessionState.get().getConf());
    driver.run(hql);
    driver.setMaxRows(FETCH);
    return Stream.generate(() -> fetch(driver))
        .takeWhile(rows -> !rows.isEmpty())
        .flatMap(List::stream)
        .map(StockHive::values)
        .onClose(driver::close);
  }

  private static List<String> fetch(IDriver driver) {
    List<String> rows = new ArrayList<>();
    try {
      driver.getResults(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  private static List<Object> values(String row) {
    int first = row.indexOf('\t');
    int second = row.lastIndexOf('\t');
    return List.of(
        Long.parseLong(row, 0, first, 10),
        row.substring(first + 1, second),
        Double.valueOf(row.substring(second + 1)));
  }
}
