package io.howdah.benchmarks.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.hadoop.internal.Opens;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hadoop.hive.cli.CliSessionState;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive's own CliDriver on the {@link Workload}, embedded as people do it: the flags and settings
 * that it needs in order to run, and the quickest way to an empty metastore, which is Derby in
 * memory with tables made on demand.
 */
public final class StockHive {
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

    Workload.Lines out = new Workload.Lines();
    CliSessionState state = new CliSessionState(conf);
    state.out = new SessionStream(out, true, UTF_8.name());
    state.err = new SessionStream(System.err, true, UTF_8.name());
    SessionState.start(state);
    CliDriver driver = new CliDriver();
    Function<String, Callable<Object>> cli =
        hql ->
            () -> {
              driver.processLine(hql);
              return out.take();
            };
    if (part[0].equals("first")) {
      Child.lap("first", cli.apply(Workload.FIRST));
    } else {
      driver.processLine(Workload.bigTable());
      for (int i = 0; i < Workload.REPEATS; i++) {
        Child.lap(Workload.ROWS, cli.apply(Workload.SELECT));
        Child.lap(Workload.JOB, cli.apply(Workload.GROUP_BY));
        Child.lap(Workload.SCRIPT, cli.apply(Workload.script()));
      }
    }
    System.exit(0);
  }
}
