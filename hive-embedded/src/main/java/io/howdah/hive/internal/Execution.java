package io.howdah.hive.internal;

import io.howdah.RunStatus;
import io.howdah.internal.Secrets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call's work on a session: how far it is, what it said, and how to stop it. Thread-safe. */
public final class Execution {
  private static final Logger LOG = LoggerFactory.getLogger(Execution.class);

  private final Consumer<String> log;
  private final Deque<Runnable> brakes = new ArrayDeque<>();
  private final Set<String> secrets = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String stoppedBecause;
  private volatile String evidence = "";
  private volatile String complaints = "";
  private volatile String jobId = "";
  private volatile @Nullable String trackingUrl;
  private volatile double progress;
  private double statementStart;
  private double statementShare = 1;
  private int jobs = 1;
  private int jobsDone;

  /** A way to stop the work, until it is closed. */
  public interface Brake extends AutoCloseable {
    @Override
    void close();
  }

  Execution() {
    this(line -> {});
  }

  Execution(Consumer<String> log) {
    this.log = log;
  }

  void log(String text) {
    mask(text).lines().forEach(log);
  }

  /** Notes a secret that a variable has put into a statement. */
  void hide(String secret) {
    secrets.add(secret);
  }

  String mask(String text) {
    String masked = text;
    for (String secret : secrets) {
      masked = masked.replace(secret, Secrets.MASK);
    }
    return Secrets.mask(masked);
  }

  synchronized void complain(String text) {
    log(text);
    complaints += text + "\n";
  }

  /** What Hive has printed as errors since the statement began. */
  String complaints() {
    return complaints;
  }

  /** Stops the work. The reason completes "the statement was stopped, because". */
  void stop(String reason) {
    synchronized (brakes) {
      if (stoppedBecause == null) {
        stoppedBecause = reason;
        brakes.forEach(Execution::pull);
      }
    }
  }

  private static void pull(Runnable brake) {
    try {
      brake.run();
    } catch (RuntimeException e) {
      LOG.warn("A statement's job could not be stopped", e);
    }
  }

  Optional<String> stoppedBecause() {
    return Optional.ofNullable(stoppedBecause);
  }

  void checkNotStopped() {
    if (stoppedBecause != null) {
      throw new CancellationException(stoppedBecause);
    }
  }

  /** Has a stop run the action, on the stopping thread. Throws if the stop has already come. */
  public Brake onStop(Runnable action) {
    synchronized (brakes) {
      checkNotStopped();
      brakes.add(action);
    }
    return () -> {
      synchronized (brakes) {
        brakes.remove(action);
      }
    };
  }

  /**
   * Has a stop interrupt this thread. Not around calls to the metastore, which that would break.
   */
  public Brake interruptOnStop() {
    Brake brake = onStop(Thread.currentThread()::interrupt);
    return () -> {
      brake.close();
      Thread.interrupted();
    };
  }

  /** Notes what a failed task threw, of which Hive passes on only a return code. */
  public synchronized void addEvidence(String text) {
    evidence += text + "\n";
  }

  String evidence() {
    return evidence;
  }

  synchronized void statementBegins(int index, int count) {
    statementShare = 1.0 / count;
    statementStart = index * statementShare;
    progress = Math.max(progress, statementStart);
  }

  synchronized void forgetFailures() {
    evidence = "";
    complaints = "";
  }

  synchronized void planned(int jobCount) {
    jobs = Math.max(1, jobCount);
    jobsDone = 0;
  }

  public synchronized void jobProgress(double fraction) {
    double ofStatement = Math.min(1, (jobsDone + fraction) / jobs);
    progress = Math.max(progress, statementStart + statementShare * ofStatement);
  }

  public synchronized void jobEnded() {
    jobsDone++;
  }

  public void jobKnownAs(String id, @Nullable String url) {
    jobId = id;
    trackingUrl = url;
  }

  void describeTo(RunStatus.Builder status) {
    status.progress(progress).systemId(jobId).trackingUrl(trackingUrl);
  }
}
