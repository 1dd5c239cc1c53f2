package io.howdah.testkit.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running mini cluster: its folders, its servers and their processes. */
public final class Site implements AutoCloseable {
  /** The user in the cluster's config, who is no superuser but may act for others. */
  public static final String USER = "tester";

  private static final Logger LOG = LoggerFactory.getLogger(MiniCluster.class);

  private final Plan plan;
  private final Path root = Folders.temporary("mini");
  private final List<Server> servers = new ArrayList<>();
  private final List<ServerProcess> processes = new CopyOnWriteArrayList<>();
  private final @Nullable KdcServer kdc;
  private @Nullable HadoopServer hadoop;

  private Site(Plan plan) {
    this.plan = plan;
    kdc = plan.has(MiniService.KERBEROS) ? new KdcServer(this) : null;
  }

  public static Site start(Plan plan) {
    long start = System.nanoTime();
    ServerJava.check(plan);
    Site site = new Site(plan);
    try {
      site.kdc().ifPresent(KdcServer::start);
      if (plan.has(MiniService.HDFS)) {
        site.hadoop = new HadoopServer(site);
        site.servers.add(site.hadoop);
      }
      if (plan.has(MiniService.LIVY)) {
        site.servers.add(new LivyServer(site));
      }
      if (plan.has(MiniService.KAFKA)) {
        site.servers.add(new KafkaServer(site));
      }
      if (plan.has(MiniService.METASTORE)) {
        site.servers.add(new MetastoreServer(site));
      }
      Threads.map(
          "mini-start",
          site.servers.size(),
          site.servers,
          server -> {
            server.start();
            return server;
          });
    } catch (RuntimeException e) {
      site.end(false);
      throw e;
    }
    LOG.info(
        "Started {} in {} ms, with logs in {}",
        plan.services(),
        Threads.since(start).toMillis(),
        site.logs());
    return site;
  }

  public static String superuser() {
    return System.getProperty("user.name");
  }

  public ClusterConfig config(String user) {
    ClusterConfig named = ClusterConfig.builder().user(user).build();
    ClusterConfig.Builder config = named.toBuilder();
    kdc().ifPresent(realm -> realm.logIn(config, named.user()));
    servers.forEach(server -> server.describeTo(config));
    return config.build();
  }

  public ClusterConfig kinit(String user, Duration life, Duration renewable) {
    if (kdc == null) {
      throw new HowdahException(
          "This mini cluster has no KDC. Start it with MiniService.KERBEROS.");
    }
    ClusterConfig config = config(user);
    return config.toBuilder()
        .kerberos()
        .set(Keys.KERBEROS_CACHE.name(), kdc.kinit(config.user(), life, renewable).toString())
        .build();
  }

  public synchronized void restart(MiniService service) {
    boolean paired =
        plan.highlyAvailable() && (service == MiniService.HDFS || service == MiniService.YARN);
    if (!plan.has(service)
        || !(paired || service == MiniService.KAFKA || service == MiniService.LIVY)) {
      throw new InvalidInputException(
          "The restart of " + service,
          List.of(
              "the mini cluster must run it, and it must be KAFKA, LIVY, or a highlyAvailable() HDFS or YARN."));
    }
    if (paired) {
      String daemon = service == MiniService.HDFS ? "NameNode" : "ResourceManager";
      Path request = write(data("hadoop").resolve("fail-over-" + daemon), "");
      process("hadoop").awaitReady(() -> !Files.exists(request));
    } else {
      process(service.name().toLowerCase(Locale.ROOT)).restart();
    }
  }

  private ServerProcess process(String name) {
    return processes.stream()
        .filter(process -> process.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public Path logs() {
    return folder(root.resolve("logs"));
  }

  Plan plan() {
    return plan;
  }

  Optional<KdcServer> kdc() {
    return Optional.ofNullable(kdc);
  }

  Optional<HadoopServer> hadoop() {
    return Optional.ofNullable(hadoop);
  }

  /** A folder for a server's data, which goes when the cluster does. */
  Path data(String name) {
    return folder(data().resolve(name));
  }

  Path data() {
    return root.resolve("data");
  }

  /** Starts a process that ends with the cluster. */
  ServerProcess launch(ServerCommand command) {
    kdc().ifPresent(realm -> command.options(realm.jvmOption()));
    ServerProcess process = command.start(this);
    processes.add(process);
    return process;
  }

  /** Writes a server's text file, and the folders above it. */
  static Path write(Path file, String text) {
    try {
      folder(requireNonNull(file.getParent()));
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new HowdahException("Could not write " + file + ": " + e, e);
    }
  }

  /** Fills a folder with links to the jars. */
  static Path link(Path folder, List<Path> jars) {
    try {
      folder(folder);
      for (Path jar : jars) {
        // Two groups may each have a jar of the same name.
        Path link = folder.resolve(jar.getFileName());
        Files.createSymbolicLink(
            Files.exists(link) ? folder.resolve(jars.indexOf(jar) + "-" + jar.getFileName()) : link,
            jar);
      }
      return folder;
    } catch (IOException e) {
      throw new HowdahException("Could not link jars into " + folder + ": " + e, e);
    }
  }

  private static Path folder(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw new HowdahException("Could not create " + folder + ": " + e, e);
    }
  }

  @Override
  public void close() {
    end(true);
  }

  private synchronized void end(boolean started) {
    processes.forEach(process -> process.askToEnd(started));
    processes.forEach(ServerProcess::awaitEnd);
    processes.clear();
    Folders.delete(data());
  }
}
