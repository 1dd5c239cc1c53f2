package io.howdah.benchmarks.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Jvm;
import io.howdah.benchmarks.PeerJars;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.internal.Threads;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.internal.LockedClasspath;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** HDFS, YARN and the history server, from the start of a test's JVM until they take work. */
public final class ColdStart {
  static final String READY = "ready at ";

  private ColdStart() {}

  /** Howdah's side. Takes the service. */
  public static void main(String[] args) throws IOException {
    try (MiniCluster mini = MiniCluster.start(MiniService.valueOf(args[0]))) {
      ClusterConfig config = mini.config();
      System.out.println(
          READY + config.get("howdah.yarn").or(() -> config.get("howdah.hdfs")).orElseThrow());
      System.in.read();
    }
  }

  static void compare(Report report, Path scratch) throws Exception {
    List<String> stock =
        Jvm.command(options(), stockClasspath(scratch), StockMiniCluster.class.getName());
    Side peer =
        new Side(
            "`MiniDFSCluster`, `MiniMRYarnCluster`",
            () -> start(new ProcessBuilder(stock), MiniService.YARN, scratch));
    Path cache = scratch.resolve("cache");
    report.compare(
        "cold start of HDFS and YARN",
        1,
        5,
        howdah(MiniService.YARN, () -> cache, scratch),
        new Report.Peer(peer, 2));
    report.compare(
        "the first such start on a machine, which records its classes",
        0,
        2,
        howdah(MiniService.YARN, () -> Files.createTempDirectory(scratch, "cache"), scratch),
        new Report.Peer(peer, Double.NaN));
    report.par(
        "start HDFS, from the start of a JVM",
        1,
        3,
        howdah(MiniService.HDFS, () -> cache, scratch),
        new Side(
            "`MiniDFSCluster`", () -> start(new ProcessBuilder(stock), MiniService.HDFS, scratch)));
  }

  private static List<String> options() {
    List<String> options = new ArrayList<>(List.of("--add-opens=java.base/java.lang=ALL-UNNAMED"));
    String repository = System.getProperty("localRepository");
    if (repository != null) {
      options.add("-DlocalRepository=" + repository);
    }
    return options;
  }

  private static Side howdah(MiniService service, Callable<Path> cache, Path scratch) {
    return new Side(
        "Howdah",
        () -> {
          ProcessBuilder jvm = new ProcessBuilder(Jvm.command(options(), ColdStart.class));
          jvm.environment().put("MINI_CLUSTER_CACHE", cache.call().toString());
          return start(jvm, service, scratch);
        });
  }

  /** The testkit's Hadoop, and the test jars that hold the stock clusters. */
  private static String stockClasspath(Path scratch) throws Exception {
    List<String> tests =
        Stream.of("common", "hdfs", "yarn-server-tests", "mapreduce-client-jobclient")
            .map(name -> "org.apache.hadoop:hadoop-" + name + ":jar:tests:3.4.3")
            .toList();
    Path quiet = Files.createDirectories(scratch.resolve("quiet"));
    Files.writeString(quiet.resolve("log4j.properties"), "log4j.rootLogger=OFF");
    return Stream.of(
            List.of(
                quiet,
                Path.of(
                    ColdStart.class.getProtectionDomain().getCodeSource().getLocation().toURI())),
            LockedClasspath.resolve("hadoop-3.4.3"),
            PeerJars.resolve(tests, List.of("*:*")),
            PeerJars.resolve(
                List.of(
                    "org.mockito:mockito-core:4.11.0",
                    "junit:junit:4.13.2",
                    "org.assertj:assertj-core:3.27.7"),
                List.of()))
        .flatMap(List::stream)
        .map(Path::toString)
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static Side.Sample start(ProcessBuilder jvm, MiniService service, Path scratch)
      throws IOException {
    jvm.command(Stream.concat(jvm.command().stream(), Stream.of(service.name())).toList());
    File folder = Files.createTempDirectory(scratch, "start").toFile();
    long start = System.nanoTime();
    Process process = jvm.directory(folder).redirectErrorStream(true).start();
    StringJoiner other = new StringJoiner("\n");
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(READY)) {
          Duration time = Threads.since(start);
          String address = line.substring(READY.length());
          return new Side.Sample(
              time, service == MiniService.YARN ? activeNodes(address) : hasRoom(address));
        }
        other.add(line);
      }
      throw new IllegalStateException("The cluster did not start:\n" + other);
    } finally {
      // Each side ends when its input does.
      process.getOutputStream().close();
      process.onExit().join();
    }
  }

  private static boolean hasRoom(String nameNode) throws IOException {
    try (FileSystem hdfs = FileSystem.newInstance(URI.create(nameNode), new Configuration())) {
      return hdfs.getStatus().getRemaining() > 0;
    }
  }

  /** Asked after the clock has stopped. */
  private static int activeNodes(String resourceManager) throws IOException {
    Configuration conf = new Configuration();
    conf.set(YarnConfiguration.RM_ADDRESS, resourceManager);
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      return yarn.getYarnClusterMetrics().getNumNodeManagers();
    } catch (YarnException e) {
      throw new IOException(e);
    }
  }
}
