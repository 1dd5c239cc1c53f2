package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.testkit.MiniService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** HDFS and, if asked for, YARN and the history server, all in one JVM. */
public final class HadoopServer implements Server {
  public static final String DEFAULT_VERSION = "3.4.3";

  private final Site site;
  private final Plan plan;
  private final HadoopSite settings;
  private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

  HadoopServer(Site site) {
    this.site = site;
    this.plan = site.plan();
    this.settings = new HadoopSite(site);
  }

  @Override
  public void start() {
    try {
      launch();
      ready.complete(true);
    } catch (RuntimeException e) {
      ready.completeExceptionally(e);
      throw e;
    }
  }

  private void launch() {
    String lock = "hadoop-" + plan.hadoopVersion();
    if (!LockedClasspath.exists(lock)) {
      throw new InvalidInputException(
          "The mini cluster",
          List.of(
              "the testkit has no Hadoop "
                  + plan.hadoopVersion()
                  + ". Choose 2.7.7, 2.10.2, 3.2.4, 3.3.6, 3.4.3 or 3.5.0."));
    }
    List<Path> jars = LockedClasspath.resolve(lock);
    if (plan.has(MiniService.KERBEROS)) {
      HadoopSecurity.dropOwnerChecks(jars, confDirectory());
    }
    Path home = site.data("hadoop");
    // Laid out like Hadoop's tarball, so that containers find what they would on a real node.
    Map<Boolean, List<Path>> mapReduce =
        jars.stream()
            .collect(
                Collectors.partitioningBy(
                    jar -> jar.getFileName().toString().startsWith("hadoop-mapreduce")));
    Site.link(home.resolve("share/hadoop/mapreduce"), mapReduce.getOrDefault(true, List.of()));
    Site.link(home.resolve("share/hadoop/common/lib"), mapReduce.getOrDefault(false, List.of()));
    // The Maven jars lack these web applications, and the daemons insist on their folders.
    site.data("hadoop/web/webapps/hdfs");
    site.data("hadoop/web/webapps/datanode");
    List<Path> folders = List.of(confDirectory(), home.resolve("web"));
    // A login is static, and so is much of a NameNode or ResourceManager that has a twin.
    boolean apart = plan.has(MiniService.KERBEROS) || plan.highlyAvailable();
    Path classpath =
        Site.write(
            home.resolve("classpath"),
            apart
                ? Stream.concat(folders.stream(), jars.stream())
                    .map(Path::toString)
                    .collect(Collectors.joining("\n"))
                : "");

    Path readyFile = home.resolve("ready");
    String pair = plan.highlyAvailable() ? "Pair" : "";
    List<String> arguments =
        new ArrayList<>(
            List.of(classpath.toString(), readyFile.toString(), "NameNode" + pair, "DataNode"));
    if (plan.has(MiniService.YARN)) {
      arguments.addAll(List.of("ResourceManager" + pair, "NodeManager"));
      if (plan.historyServer()) {
        arguments.add("JobHistoryServer");
      }
    }
    Map<String, String> environment =
        new HashMap<>(Map.of("HADOOP_CONF_DIR", confDirectory().toString()));
    Stream.of("HADOOP_HOME", "HADOOP_COMMON_HOME", "HADOOP_HDFS_HOME", "HADOOP_YARN_HOME")
        .forEach(name -> environment.put(name, home.toString()));
    ServerCommand command =
        new ServerCommand("hadoop", ServerCommand.LAUNCHERS + "HadoopLauncher", arguments)
            .alongside("HadoopPair")
            .alongside("YarnDaemons")
            .javaHome(plan.hadoopJavaHome())
            .options(
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Xmn256m",
                // Or JAXB makes a class for each field of each REST reply.
                "-Dcom.sun.xml.bind.v2.bytecode.ClassTailor.noOptimize=true")
            .environment(environment);
    if (!apart) {
      command.archived(plan.has(MiniService.YARN) ? "yarn" : "hdfs", jars).classpath(folders);
    }
    site.launch(command).awaitReady(() -> Files.exists(readyFile));
  }

  /** For a server that needs HDFS in order to start. */
  void awaitReady() {
    Threads.join(ready);
  }

  /** The site files, for other servers to use as {@code HADOOP_CONF_DIR}. */
  Path confDirectory() {
    return settings.directory();
  }

  /** A value in the site files. */
  String get(String key) {
    return settings.get(key);
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {
    Certificates.of(site)
        .ifPresent(
            stores -> stores.describeTo(config).set("yarn.http.policy", get("yarn.http.policy")));
    if (plan.highlyAvailable()) {
      config.set(Keys.SITE.name(), confDirectory().toString());
      return;
    }
    config
        .hdfs(get("fs.defaultFS"))
        .set(Keys.WEBHDFS.name(), Certificates.webScheme(site) + get("dfs.namenode.http-address"))
        .set("dfs.replication", "1");
    if (plan.has(MiniService.KERBEROS)) {
      HadoopSecurity.FOR_CLIENTS.forEach(key -> config.set(key, get(key)));
    }
    if (plan.has(MiniService.YARN)) {
      config
          .yarn(get("yarn.resourcemanager.address"))
          .set(Keys.YARN_HISTORY.name(), get("mapreduce.jobhistory.address"))
          .set(
              Keys.YARN_WEB.name(),
              Certificates.webScheme(site) + get("yarn.resourcemanager.webapp.address"));
    }
  }
}
