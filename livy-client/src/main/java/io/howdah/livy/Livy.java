package io.howdah.livy;

import io.howdah.CheckReport;
import io.howdah.ClusterConfig;
import io.howdah.OutcomeUnknownException;
import io.howdah.RunStatus;
import io.howdah.Shipment;
import io.howdah.UnreachableException;
import io.howdah.internal.Problems;
import io.howdah.livy.internal.BatchCheck;
import io.howdah.livy.internal.Connection;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs Spark batches through the Livy server that {@code howdah.livy} names. Thread-safe: keep one
 * for the life of your program. It holds one pool of connections, and one poller for all its runs.
 */
public final class Livy implements AutoCloseable {
  private final Connection connection;
  private final @Nullable String proxyUser;

  private Livy(Connection connection, @Nullable String proxyUser) {
    this.connection = connection;
    this.proxyUser = proxyUser;
  }

  /** Makes a client. Nothing is dialled before the first call. */
  public static Livy connect(ClusterConfig config) {
    return new Livy(new Connection(config), null);
  }

  /**
   * A view on the same connections, whose batches run as the given user. Closing it does nothing.
   */
  public Livy as(String user) {
    Problems problems = new Problems("The proxy user");
    BatchCheck.user(user, problems);
    problems.throwIfAny();
    return new Livy(connection, user);
  }

  /**
   * Stages the batch's local files, and starts it at most once.
   *
   * @throws UnreachableException if Livy could not be reached; nothing was started
   * @throws OutcomeUnknownException if a reply was lost, and nobody can tell whether it started
   */
  public LivyRun submit(LivyBatch batch) {
    return connection.submit(batch.spec(), proxyUser);
  }

  /** Finds a run by its {@link LivyRun#id()}, which may come from another process. */
  public LivyRun attach(String id) {
    return connection.attach(id);
  }

  /**
   * Finds the batch that has this number now. Livy gives the numbers out again after a restart, so
   * store {@link LivyRun#id()} and not the number.
   */
  public LivyRun attach(int number) {
    return connection.attach(number);
  }

  /** Every batch that Livy holds, of every owner, oldest first. */
  public List<LivyRun> batches() {
    return batches(BatchFilter.all());
  }

  public List<LivyRun> batches(BatchFilter filter) {
    return connection.list(filter.selection());
  }

  /** The statuses of this client's runs, in their order, from one list call if that is cheaper. */
  public List<RunStatus> statuses(Collection<? extends LivyRun> runs) {
    return connection.statuses(runs);
  }

  /** {@linkplain LivyRun#delete() Deletes} the run that has this id. */
  public void delete(String id) {
    attach(id).delete();
  }

  /** What {@link LivyBatch.Builder#mainClass} would ship for a batch, and what stays behind. */
  public Shipment shipment(LivyBatch batch) {
    return connection.shipment(batch.spec());
  }

  /** Tries Livy, the stage, and the ResourceManager or Spark master if the config names one. */
  public CheckReport check() {
    return connection.check(proxyUser);
  }

  /** Fails the pending waits. Batches go on. */
  @Override
  public void close() {
    if (proxyUser == null) {
      connection.close();
    }
  }
}
