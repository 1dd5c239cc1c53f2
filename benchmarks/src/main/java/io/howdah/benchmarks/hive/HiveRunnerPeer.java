package io.howdah.benchmarks.hive;

import static java.util.Objects.requireNonNull;

import io.howdah.benchmarks.PeerJars;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the cases as HiveRunner tests. HiveRunner brings Hive 3.1, which runs on Java 8 only. It
 * keeps its own tuning: no cost-based optimizer, no statistics, no map joins, polls of 1 ms.
 */
final class HiveRunnerPeer {
  private static final String PACKAGE = HiveRunnerPeer.class.getPackageName();
  private static final String FOLDER = PACKAGE.replace('.', '/');

  private HiveRunnerPeer() {}

  static Child build(Path java8, Path folder) throws Exception {
    List<Path> jars =
        PeerJars.resolve(
            List.of(
                "io.github.hiverunner:hiverunner:6.1.0",
                "org.junit.platform:junit-platform-launcher:1.7.1",
                "junit:junit:4.13.2"),
            List.of(
                // These are not on Maven Central, or are named by a range that sends Maven
                // elsewhere.
                "org.pentaho:*",
                "jdk.tools:*",
                "org.glassfish:javax.el",
                "org.apache.hbase:*",
                "net.minidev:*",
                // This leaves Log4j 2 with no configuration, which logs errors only.
                "org.slf4j:slf4j-log4j12"));
    Path classes = Files.createDirectories(folder.resolve("hiverunner").resolve(FOLDER));
    for (String name : List.of("HiveRunnerTests.java", "cases.txt")) {
      try (InputStream in = requireNonNull(HiveRunnerPeer.class.getResourceAsStream(name), name)) {
        Files.copy(in, classes.resolve(name));
      }
    }
    String classpath =
        Stream.concat(Stream.of(folder.resolve("hiverunner")), jars.stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Process javac =
        new ProcessBuilder(
                java8.resolve("bin/javac").toString(),
                "-proc:none",
                "-nowarn",
                "-cp",
                classpath,
                "-d",
                folder.resolve("hiverunner").toString(),
                classes.resolve("HiveRunnerTests.java").toString(),
                "benchmarks/src/main/java/" + FOLDER + "/Cases.java")
            .inheritIO()
            .start();
    if (javac.waitFor() != 0) {
      throw new IllegalStateException("HiveRunner's tests did not compile.");
    }
    return new Child(
        folder,
        List.of(
            java8.resolve("bin/java").toString(),
            // As on Howdah's side. Its folder under /tmp fails the first test if another made it.
            "-Dhive.query.results.cache.enabled=false",
            "-cp",
            classpath,
            PACKAGE + ".HiveRunnerTests"));
  }
}
