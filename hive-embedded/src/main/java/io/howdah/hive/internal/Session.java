package io.howdah.hive.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hive.internal.jobs.LoggedFailures;
import io.howdah.hive.internal.jobs.Shipper;
import io.howdah.hive.internal.metastore.LocalMetastore;
import io.howdah.hive.internal.metastore.MetastoreJars;
import io.howdah.hive.internal.metastore.RemoteMetastore;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.pack.Classpath;
import io.howdah.internal.versions.NewJava;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.UDFClassLoader;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Hive session, on a thread of its own. Hive keeps its state in thread-locals and replaces the
 * context class loader, and none of that may touch a caller's thread. Thread-safe.
 */
final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final Duration CLOSING_LIMIT = Duration.ofMinutes(1);

  private final ClusterConfig config;
  private final Hadoop hadoop;
  private final ClassLoader callers = Classpath.callersLoader();
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("hive"));
  private final Set<Execution> unfinished = ConcurrentHashMap.newKeySet();
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private @Nullable EmbeddedCliDriver driver;
  private boolean closed;

  /** Work on the session's thread, as its user. */
  @FunctionalInterface
  interface Work<T> {
    T run(EmbeddedCliDriver driver) throws Exception;
  }

  private Session(ClusterConfig config) {
    this.config = config;
    this.hadoop = Hadoop.connect(config, Configurations.from(config));
    resources.push(hadoop);
  }

  static Session open(Options options) {
    if (!options.temporary() && options.config().localDirectory().isEmpty()) {
      NewJava.refuseOnCluster("Hive on a cluster", "a local or temporary Hive");
    }
    Future<Void> startup = Startup.begin(options.config());
    ClusterConfig.Builder config = options.config().toBuilder();
    Optional<Path> temporary =
        options.temporary() ? Optional.of(Folders.temporary("hive")) : Optional.empty();
    temporary.ifPresent(folder -> config.set(Keys.LOCAL.name(), folder.toString()));
    Session session;
    try {
      session = new Session(config.build());
    } catch (RuntimeException e) {
      temporary.ifPresent(Folders::delete);
      throw e;
    }
    try {
      Threads.join(
          session.thread.submit(
              () -> session.hadoop.call("open Hive", () -> session.start(options, startup))));
      return session;
    } catch (RuntimeException | Error e) {
      // A metastore that is silent must not hold up a caller who was interrupted.
      boolean onCluster = session.config.localDirectory().isEmpty();
      session.close(
          onCluster && Thread.currentThread().isInterrupted() ? Duration.ZERO : CLOSING_LIMIT);
      temporary.ifPresent(Folders::delete);
      throw e;
    }
  }

  private EmbeddedCliDriver start(Options options, Future<Void> startup) throws Exception {

    Path scratch = Folders.temporary("hive-session");
    resources.push(() -> Folders.delete(scratch));
    HiveConf conf = connect(scratch, options.temporary());
    // With an id of its own, Hive would print it to System.err before it has the session's streams.
    conf.setVar(HiveConf.ConfVars.HIVE_SESSION_ID, UUID.randomUUID().toString());
    Shipper shipper =
        config.localDirectory().isPresent()
            ? null
            : new Shipper(hadoop, options.packaging(), callers);
    EmbeddedState state = new EmbeddedState(conf, options, shipper);
    // Hive's own loader sees only what Hive's jar sees, which may not be the caller's UDFs.
    conf.setClassLoader(new UDFClassLoader(new URL[0], callers));
    SessionState.setCurrentSessionState(state);
    resources.push(() -> end(state));
    Hive hive = Hive.getWithoutRegisterFns(conf);
    hive.getMSC();
    Threads.join(startup);
    hive.reloadFunctions();
    state.start();
    LoggedFailures.listen(state);
    driver = new EmbeddedCliDriver(state);
    return driver;
  }

  private HiveConf connect(Path scratch, boolean temporary) {
    Optional<Path> directory = config.localDirectory();
    if (directory.isPresent()) {
      MetastoreJars.require();
      LocalMetastore metastore = LocalMetastore.acquire(directory.get(), temporary);
      resources.push(metastore::release);
      return HiveSettings.local(hadoop.newConfiguration(), scratch, metastore.settings());
    }
    HiveConf conf = HiveSettings.cluster(config, hadoop.newConfiguration(), scratch);
    RemoteMetastore.check(conf, Keys.TIMEOUT.duration(config));
    return conf;
  }

  private void end(EmbeddedState state) {
    if (driver != null) {
      driver.closeResults();
    }
    // Hive would go on to close the caller's loader as well.
    JavaUtils.closeClassLoadersTo(state.getConf().getClassLoader(), callers);
    state.getConf().setClassLoader(SessionState.class.getClassLoader());
    try {
      state.close();
    } finally {
      Hive.closeCurrent();
    }
  }

  ClusterConfig config() {
    return config;
  }

  /** Queues work behind what is there. */
  synchronized <T> Future<T> submit(Execution execution, Work<T> work) {
    if (closed) {
      throw new HowdahException("This Hive session is closed. Open another.");
    }
    unfinished.add(execution);
    return thread.submit(
        () -> {
          try {
            EmbeddedCliDriver started = requireNonNull(driver);
            started.state().begin(execution);
            return hadoop.call("run HQL", () -> work.run(started));
          } finally {
            unfinished.remove(execution);
            OldPlans.forget();
          }
        });
  }

  /** Does the work and waits for it. An interrupt stops it. */
  <T> T call(Work<T> work) {
    Execution execution = new Execution();
    Future<T> result = submit(execution, work);
    try {
      return Threads.join(result);
    } catch (HowdahException e) {
      if (!Thread.interrupted()) {
        throw e;
      }
      execution.stop("the thread that waited for it was interrupted");
      Thread.currentThread().interrupt();
      throw new HowdahException(
          "The wait was interrupted, so the statement is being cancelled.", e);
    }
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    close(CLOSING_LIMIT);
  }

  private void close(Duration limit) {
    Future<?> ended;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      ended = thread.submit(this::release);
      thread.shutdown();
    }
    // An interrupted caller must still get the directory's lock and the YARN job released.
    boolean interrupted = Thread.interrupted();
    try {
      unfinished.forEach(execution -> execution.stop("its session was closed"));
      if (Threads.waitFor(ended, limit)) {
        Threads.stop(thread);
      } else {
        LOG.warn("A statement has not stopped yet. Its session will close when it does.");
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void release() {
    for (AutoCloseable resource : resources) {
      try {
        hadoop
            .identity()
            .call(
                () -> {
                  resource.close();
                  return resource;
                });
      } catch (Exception e) {
        LOG.warn("A Hive session did not close cleanly", e);
      }
    }
  }
}
