package io.howdah.hadoop.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.Mutex;
import io.howdah.internal.Problems;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connection to Hadoop: its configuration, its identity and its files. Thread-safe.
 */
public final class Hadoop implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Hadoop.class);

  private final ClusterConfig config;
  private final Configuration configuration;
  private final Identity identity;
  private final Map<String, Hadoop> views = new ConcurrentHashMap<>();
  private final LeaseRenewers renewers = new LeaseRenewers();
  private volatile boolean closed;
  private final Mutex routing = new Mutex();
  private volatile boolean routed;
  private volatile @Nullable DistributedFileSystem hdfs;
  private volatile @Nullable CompressionCodecFactory codecs;

  /** Work on one path of a file system. */
  @FunctionalInterface
  public interface FileAction<T> {
    T run(FileSystem files, Path path) throws IOException;
  }

  private Hadoop(ClusterConfig config, Configuration configuration, Identity identity) {
    this.config = config;
    this.configuration = configuration;
    this.identity = identity;
  }

  /** Checks that the config names a file system. Only the KDC is dialled, if there is one. */
  public static Hadoop connect(ClusterConfig config) {
    Configuration configuration = Configurations.from(config);
    Problems problems = new Problems("The config");
    Configurations.requireFileSystem(config, configuration, problems);
    problems.throwIfAny();
    return connect(config, configuration);
  }

  /** With a configuration from {@link Configurations#from}, which the caller has checked. */
  public static Hadoop connect(ClusterConfig config, Configuration configuration) {
    return new Hadoop(config, configuration, Identity.of(config, configuration));
  }

  /** Files on this connection, which stays open when they are closed. */
  public ClusterFiles files() {
    return new HadoopFiles(this, false);
  }

  /**
   * This connection acting for another user, through the proxy-user mechanism. It closes with this
   * one.
   */
  public Hadoop as(String user) {
    ClusterConfig theirs = config.toBuilder().user(user).build();
    return views.computeIfAbsent(
        theirs.user(),
        name -> new Hadoop(theirs, new Configuration(configuration), identity.actingFor(name)));
  }

  public ClusterConfig config() {
    return config;
  }

  /** A copy that the caller may change. */
  public Configuration newConfiguration() {
    try {
      route();
    } catch (HowdahException e) {
      LOG.debug("HDFS does not answer; whoever needs it will say so", e);
    }
    return new Configuration(configuration);
  }

  boolean isSecured() {
    return SecurityMode.isKerberos(configuration);
  }

  public Identity identity() {
    return identity;
  }

  public FileSystem fileSystem() {
    return onFile("connect to", "/", (files, root) -> files);
  }

  /** The user's home, which in a local config lies under its directory. */
  public Path home() {
    return config
        .localDirectory()
        .map(directory -> new Path(directory.toUri()))
        .orElseGet(() -> fileSystem().getHomeDirectory());
  }

  /**
   * Runs as this user, and turns Hadoop's exceptions into Howdah's.
   *
   * @param action completes "Could not", as in "submit the job"
   */
  public <T> T call(String action, Callable<T> work) {
    if (closed) {
      throw new HowdahException("Could not " + action + ": the client is closed.");
    }
    try {
      identity.requireTicket();
      return identity.call(work);
    } catch (HowdahException e) {
      throw e;
    } catch (Exception e) {
      throw HadoopDiagnoses.explain(action, e);
    }
  }

  public <T> T onFile(String verb, String path, FileAction<T> action) {
    return call(
        verb + " " + path,
        () -> {
          Path parsed = parse(path);
          FileSystem files = fileSystemOf(parsed);
          return action.run(files, files.makeQualified(parsed));
        });
  }

  /**
   * The full form of a user's path. In a local config, a path with no scheme lies under its
   * directory.
   */
  public Path qualify(String text) {
    return onFile("resolve", text, (files, path) -> path);
  }

  /** Hadoop's look-up walks the stack for the user, at a tenth of the cost of a small call. */
  private FileSystem fileSystemOf(Path path) throws IOException {
    boolean onDefault = path.toUri().getScheme() == null && path.toUri().getAuthority() == null;
    DistributedFileSystem known = hdfs;
    // Tools often close the file system that they share with us.
    if (onDefault && known != null && known.getClient().isClientRunning()) {
      return known;
    }
    FileSystem files = renewers.note(path.getFileSystem(configuration));
    if (onDefault && files instanceof DistributedFileSystem found) {
      hdfs = found;
    }
    return files;
  }

  private Path parse(String text) {
    if (text.isBlank()) {
      throw new HowdahException("A path on the cluster is empty.");
    }
    Path path = new Path(text);
    if (config.localDirectory().isPresent() && path.toUri().getScheme() == null) {
      return new Path(home(), new Path(null, null, "./" + path.toUri().getPath()));
    }
    route();
    return path;
  }

  /** Kept, since the factory makes one of each codec. */
  CompressionCodecFactory codecs() {
    CompressionCodecFactory known = codecs;
    if (known == null) {
      known = new CompressionCodecFactory(configuration);
      codecs = known;
    }
    return known;
  }

  private void route() {
    if (!routed) {
      routing.run(this::routeOnce);
    }
  }

  private void routeOnce() {
    if (!routed) {
      routed =
          call(
              "reach HDFS at " + FileSystem.getDefaultUri(configuration),
              () -> {
                DataNodeRoute.choose(configuration);
                return true;
              });
    }
  }

  @Override
  public void close() {
    closed = true;
    views.values().forEach(Hadoop::close);
    identity.close();
    renewers.stop();
  }
}
