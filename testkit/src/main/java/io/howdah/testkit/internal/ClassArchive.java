package io.howdah.testkit.internal;

import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.Folders;
import io.howdah.testkit.MiniCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The classes that a server loaded in an earlier run, in the JVM's class-data format. The first JVM
 * of a kind records them, and its {@code Supervisor} writes them as it ends.
 */
final class ClassArchive {
  private static final String VARIABLE = "MINI_CLUSTER_CACHE";
  private static final Duration UNUSED_LIMIT = Duration.ofDays(30);
  private static final Logger LOG = LoggerFactory.getLogger(MiniCluster.class);

  private final Path folder;

  private ClassArchive(Path folder) {
    this.folder = folder;
  }

  /**
   * The archive of this kind of server on this JDK and these jars. There is none if it is switched
   * off, or if the JDK lacks its own archive, on which this one builds.
   */
  static Optional<ClassArchive> of(String kind, Path javaHome, Path launchers, List<Path> jars) {
    String named = System.getenv().getOrDefault(VARIABLE, "").strip();
    Path base = javaHome.resolve("lib/server/classes.jsa");
    if (named.equals("off") || ServerJava.version(javaHome) < 17 || !Files.exists(base)) {
      return Optional.empty();
    }
    Path cache =
        named.isEmpty()
            ? LockedClasspath.usualRepository().resolve(".cache/howdah")
            : Path.of(named).toAbsolutePath().resolve("howdah");
    try {
      // All that the JVM compares before it takes an archive.
      StringJoiner identity = new StringJoiner("\n");
      identity.add(HexFormat.of().formatHex(Files.readAllBytes(launchers)));
      for (Path file : Stream.concat(Stream.of(base), jars.stream()).toList()) {
        identity.add(file + " " + Files.size(file) + " " + file.toFile().lastModified());
      }
      ClassArchive archive =
          new ClassArchive(cache.resolve(kind + "-" + Digests.of(identity.toString())));
      archive.prepare(launchers, cache);
      return Optional.of(archive);
    } catch (IOException | HowdahException e) {
      LOG.info(
          "Cannot keep {}'s classes in {}, so it starts more slowly: {}",
          kind,
          cache,
          e.toString());
      return Optional.empty();
    }
  }

  /** An archive holds only classes from jars that keep their place and their time. */
  Path launchers() {
    return folder.resolve("launchers.jar");
  }

  /** The options with which a JVM reads the archive or, if there is none yet, writes it. */
  List<String> options() {
    Path file = folder.resolve("classes.jsa");
    return Files.exists(file)
        ? List.of("-XX:SharedArchiveFile=" + file)
        : List.of("-XX:+RecordDynamicDumpInfo", "-Xlog:cds*=error", "-Dsupervisor.archive=" + file);
  }

  private void prepare(Path launchers, Path cache) throws IOException {
    Files.setLastModifiedTime(Files.createDirectories(folder), FileTime.from(Instant.now()));
    if (Files.exists(launchers())) {
      return;
    }
    Path copy = Files.copy(launchers, folder.resolve(Digests.random()));
    Files.setLastModifiedTime(copy, FileTime.from(Instant.EPOCH.plus(Duration.ofDays(1))));
    Files.move(copy, launchers(), StandardCopyOption.ATOMIC_MOVE);
    long oldest = Instant.now().minus(UNUSED_LIMIT).toEpochMilli();
    try (Stream<Path> folders = Files.list(cache)) {
      folders
          .filter(other -> other.getFileName().toString().matches("[a-z-]+-\\p{XDigit}{32}"))
          .filter(other -> other.toFile().lastModified() < oldest)
          .forEach(Folders::delete);
    }
  }
}
