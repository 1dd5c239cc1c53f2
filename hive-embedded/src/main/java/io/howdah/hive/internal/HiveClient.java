package io.howdah.hive.internal;

import io.howdah.ClusterConfig;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import io.howdah.hive.HiveRows;
import io.howdah.hive.HiveRun;
import io.howdah.hive.HiveScript;
import io.howdah.hive.internal.rows.RowList;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.Poller;
import java.util.Collections;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link EmbeddedHive}. It hands each call to the session's thread. */
public final class HiveClient implements EmbeddedHive {
  private final Session session;
  private final Poller poller;

  private HiveClient(Session session) {
    this.session = session;
    this.poller = new Poller("hive", session.config());
  }

  public static EmbeddedHive open(Options options) {
    return new HiveClient(Session.open(options));
  }

  @Override
  public void execute(String hql, @Nullable Object... parameters) {
    run(Program.of(hql, parameters));
  }

  @Override
  public void runScript(HiveScript script) {
    run(Program.of(script));
  }

  private void run(Program program) {
    session.call(program::print);
  }

  @Override
  public HiveRows query(String hql, @Nullable Object... parameters) {
    return query(Program.of(hql, parameters));
  }

  @Override
  public HiveRows query(HiveScript script) {
    return query(Program.of(script));
  }

  private HiveRows query(Program program) {
    long limit = Keys.READ_LIMIT.count(config());
    return session.call(
        driver ->
            program.read(
                driver,
                result -> {
                  try (result) {
                    return new RowList(result.columns(), result::next, limit);
                  }
                }));
  }

  @Override
  public Stream<HiveRow> stream(String hql, @Nullable Object... parameters) {
    Program program = Program.of(hql, parameters);
    Result result = session.call(driver -> program.read(driver, open -> open));
    // Not a flatMap, which reads ahead without bound under iterator().
    Spliterator<HiveRow> rows =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          private Iterator<HiveRow> batch = Collections.emptyIterator();

          @Override
          public boolean tryAdvance(Consumer<? super HiveRow> action) {
            if (!batch.hasNext()) {
              batch = session.call(driver -> result.next()).iterator();
            }
            boolean more = batch.hasNext();
            if (more) {
              action.accept(batch.next());
            }
            return more;
          }
        };
    return StreamSupport.stream(rows, false).onClose(() -> close(result));
  }

  private void close(Result result) {
    if (!session.isClosed()) {
      var unused =
          session.submit(
              new Execution(),
              driver -> {
                result.close();
                return result;
              });
    }
  }

  @Override
  public HiveRun submit(String hql, @Nullable Object... parameters) {
    return ScriptRun.start(session, poller, Program.of(hql, parameters));
  }

  @Override
  public HiveRun submit(HiveScript script) {
    return ScriptRun.start(session, poller, Program.of(script));
  }

  @Override
  public int cli(String... arguments) {
    String[] copy = arguments.clone();
    return session.call(driver -> new HiveCommand(driver).run(copy));
  }

  /** Runs code that uses Hive's own API, on the session's thread. For {@code hive-testkit}. */
  public <T> T inSession(Callable<T> work) {
    return session.call(driver -> work.call());
  }

  @Override
  public ClusterConfig config() {
    return session.config();
  }

  @Override
  public void close() {
    poller.close();
    session.close();
  }
}
