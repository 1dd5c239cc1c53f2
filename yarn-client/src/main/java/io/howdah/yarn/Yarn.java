package io.howdah.yarn;

import io.howdah.CheckReport;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.OutcomeUnknownException;
import io.howdah.Run;
import io.howdah.RunFailedException;
import io.howdah.Shipment;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.yarn.internal.ClusterCheck;
import io.howdah.yarn.internal.Session;
import io.howdah.yarn.internal.ToolCall;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.Tool;

/**
 * Runs MapReduce jobs on YARN, with your classes packaged and shipped for you. Thread-safe.
 *
 * <p>It needs {@code howdah.hdfs} and {@code howdah.yarn}, or site files that name both. With
 * {@link ClusterConfig#local} the jobs run in this JVM, where breakpoints work.
 */
public final class Yarn implements AutoCloseable {
  private final Session session;
  private final boolean isView;

  private Yarn(Session session, boolean isView) {
    this.session = session;
    this.isView = isView;
  }

  /** Checks the config. No server is called before the first use. */
  public static Yarn connect(ClusterConfig cluster) {
    return new Yarn(Session.open(cluster), false);
  }

  /** A view that acts for another user, as a proxy user. It closes with this client. */
  public Yarn as(String user) {
    return new Yarn(session.as(user), true);
  }

  public ClusterFiles files() {
    return session.hadoop().files();
  }

  /**
   * Starts one job, and returns once YARN has accepted it.
   *
   * @throws InvalidInputException with every problem that can be known before the job starts
   * @throws OutcomeUnknownException if YARN's reply was lost; attach to its id later
   */
  public YarnRun submit(YarnJob job) {
    return session.submit(job.spec());
  }

  /** Submits a copy of Hadoop's own job. {@link YarnJob#builder(Job)} adds options to one. */
  public YarnRun submit(Job job) {
    return submit(YarnJob.builder(job).build());
  }

  /** Submits a copy of a job that is written against Hadoop's old API. */
  public YarnRun submit(JobConf job) {
    return submit(YarnJob.builder(job).build());
  }

  /** What {@link #submit(YarnJob)} would ship, and what it would leave behind. */
  public Shipment shipment(YarnJob job) {
    return session.shipment(job.spec());
  }

  /** Finds a run by its {@link Run#id()}, or by Hadoop's job or application id. */
  public YarnRun attach(String id) {
    return session.attach(id);
  }

  /**
   * Hadoop's own job, for this cluster and user. Its {@code waitForCompletion} ships your classes
   * too.
   */
  public Job newJob(String name) {
    return call(() -> Job.getInstance(newConfiguration(), name));
  }

  /**
   * A configuration from which any {@code Job} or {@code JobConf} goes to this cluster, with your
   * classes.
   */
  public Configuration newConfiguration() {
    return session.newConfiguration();
  }

  /**
   * Runs code that calls Hadoop as this client's user, who also owns the jobs that the code
   * creates.
   */
  public <T> T call(Callable<T> work) {
    return session.hadoop().call("complete the call", work);
  }

  /**
   * Runs an unchanged tool, with Hadoop's generic options such as {@code -D} and {@code -libjars}.
   *
   * @throws HowdahException unless it returns 0; a {@link RunFailedException} if a job of its
   *     failed
   */
  public void runTool(Tool tool, String... args) {
    new ToolCall(session).run(tool, args);
  }

  /** Tries everything that a job needs, in seconds, and gives the fix for each failure. */
  public CheckReport check() {
    return new ClusterCheck(session).run();
  }

  /** Fails pending waits and stops jobs in this JVM. Jobs on the cluster go on. */
  @Override
  public void close() {
    if (!isView) {
      session.close();
    }
  }
}
