package io.howdah.testkit;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.testkit.internal.HadoopServer;
import io.howdah.testkit.internal.Plan;
import io.howdah.testkit.internal.ServerJava;
import io.howdah.testkit.internal.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Real servers on this machine's loopback address, each kind in a child JVM with a classpath of its
 * own. Thread-safe. The servers end with this JVM, however it ends.
 *
 * <p>The first start downloads the servers' jars into your local Maven repository.
 */
public final class MiniCluster implements AutoCloseable {
  private final Site site;

  private MiniCluster(Site site) {
    this.site = site;
  }

  /** Starts the services and those that they need, and returns when all are ready. */
  public static MiniCluster start(MiniService... services) {
    return builder().services(services).start();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The addresses of these servers, for an ordinary user. It inherits nothing. */
  public ClusterConfig config() {
    return site.config(Site.USER);
  }

  /**
   * Like {@link #config()}, for any user. With Kerberos, the user gets a principal and a keytab.
   */
  public ClusterConfig config(String user) {
    return site.config(user);
  }

  /**
   * Does what {@code kinit} does: puts a new ticket in the user's own ticket cache, and returns a
   * config that logs in from there.
   *
   * @throws HowdahException if the cluster has no {@link MiniService#KERBEROS}
   */
  public ClusterConfig kinit(String user, Duration life) {
    return kinit(user, life, Duration.ZERO);
  }

  /** The same, with a ticket that the KDC renews for so long, as with {@code kinit -r}. */
  public ClusterConfig kinit(String user, Duration life, Duration renewable) {
    return site.kinit(user, life, renewable);
  }

  /** The user who runs the servers, and so may do anything in HDFS. */
  public String superuser() {
    return Site.superuser();
  }

  /** The folder with the servers' logs, which is kept after {@link #close()}. */
  public Path logDirectory() {
    return site.logs();
  }

  /**
   * Stops a service's server, and returns when it is back at the same address. Kafka keeps its
   * records, and Livy forgets its batches. HDFS and YARN must be {@linkplain
   * Builder#highlyAvailable() highly available}: the standby takes over, and jobs go on.
   *
   * @throws InvalidInputException for any other service
   */
  public void restart(MiniService service) {
    site.restart(service);
  }

  /** Ends the servers and all that they started, and deletes their data. */
  @Override
  public void close() {
    site.close();
  }

  /** Describes a {@link MiniCluster}. Not thread-safe. */
  public static final class Builder {
    private final Set<MiniService> services = EnumSet.noneOf(MiniService.class);
    private final Map<MiniService, Map<String, String>> settings = new EnumMap<>(MiniService.class);
    private String hadoopVersion = HadoopServer.DEFAULT_VERSION;
    private Path hadoopJavaHome = ServerJava.home();
    private boolean historyServer = true;
    private boolean highlyAvailable;
    private boolean standaloneSpark;

    private Builder() {}

    public Builder services(MiniService... more) {
      services.addAll(List.of(more));
      return this;
    }

    /** Adds a KDC, and has every service demand Kerberos. */
    public Builder kerberos() {
      return services(MiniService.KERBEROS);
    }

    /** Sets a key in a server's own configuration. HDFS and YARN share theirs. */
    public Builder set(MiniService service, String key, String value) {
      settings.computeIfAbsent(service, each -> new LinkedHashMap<>()).put(key, value);
      return this;
    }

    /** The version of HDFS and YARN; by default that of Howdah's client. */
    public Builder hadoopVersion(String version) {
      hadoopVersion = version;
      return this;
    }

    /** The JDK of HDFS, YARN and their containers; by default that of the other servers. */
    public Builder hadoopJavaHome(Path javaHome) {
      hadoopJavaHome = javaHome;
      return this;
    }

    /** Runs YARN as clusters do that have no history server. */
    public Builder withoutHistoryServer() {
      historyServer = false;
      return this;
    }

    /** Runs two NameNodes and two ResourceManagers, which the config finds by its site files. */
    public Builder highlyAvailable() {
      highlyAvailable = true;
      return this;
    }

    /** Has Livy submit to a standalone Spark master with one worker, in cluster mode. */
    public Builder standaloneSpark() {
      standaloneSpark = true;
      return this;
    }

    /**
     * Starts the servers, and returns when all are ready.
     *
     * @throws HowdahException with the server's last output, if one does not start
     */
    public MiniCluster start() {
      return new MiniCluster(
          Site.start(
              new Plan(
                  Plan.withNeeds(services),
                  settings,
                  hadoopVersion,
                  hadoopJavaHome,
                  historyServer,
                  highlyAvailable,
                  standaloneSpark)));
    }
  }
}
