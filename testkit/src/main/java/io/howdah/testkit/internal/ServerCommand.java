package io.howdah.testkit.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.internal.pack.ReproducibleZip;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to start a server's JVM. Its main class may be one of the launchers. */
final class ServerCommand {
  static final String LAUNCHERS = "io.howdah.testkit.launcher.";

  /** What would lead a server to the user's real cluster, or load the test's agents into it. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile(
          "(HADOOP|HDFS|YARN|MAPRED|HIVE|TEZ|SPARK|LIVY|KAFKA|HOWDAH)_.*|CLASSPATH|_?JAVA_(TOOL_)?OPTIONS|JDK_JAVA_OPTIONS");

  private final String name;
  private final String mainClass;
  private final List<String> arguments;
  private final List<Path> classpath = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> launchers = new ArrayList<>(List.of(LAUNCHERS + "Supervisor"));
  private Path javaHome = ServerJava.home();
  private @Nullable String archivedKind;
  private List<Path> archivedJars = List.of();

  private final List<String> options =
      new ArrayList<>(
          List.of(
              "-Xmx1g",
              // A test's servers live too briefly to gain from the optimizing compiler.
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              // Below this, loading a server's classes sets off several full collections.
              "-XX:MetaspaceSize=256m",
              // A server runs only its own released jars; containers keep the verifier.
              "-XX:+UnlockDiagnosticVMOptions",
              "-XX:-BytecodeVerificationRemote",
              "-XX:-UsePerfData",
              "-XX:+IgnoreUnrecognizedVMOptions",
              "-Djava.net.preferIPv4Stack=true"));

  ServerCommand(String name, String mainClass, List<String> arguments) {
    this.name = name;
    this.mainClass = mainClass;
    this.arguments = arguments;
    if (mainClass.startsWith(LAUNCHERS)) {
      launchers.add(mainClass);
    }
  }

  /**
   * Jars at the head of the classpath, whose classes a {@link ClassArchive} keeps for all servers
   * of the kind.
   */
  ServerCommand archived(String kind, List<Path> jars) {
    archivedKind = kind;
    archivedJars = jars;
    return this;
  }

  ServerCommand classpath(List<Path> entries) {
    classpath.addAll(entries);
    return this;
  }

  ServerCommand options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  ServerCommand environment(Map<String, String> more) {
    environment.putAll(more);
    return this;
  }

  /** Another of the launchers' classes, which the main class uses. */
  ServerCommand alongside(String launcher) {
    launchers.add(LAUNCHERS + launcher);
    return this;
  }

  ServerCommand javaHome(Path home) {
    javaHome = home;
    return this;
  }

  ServerProcess start(Site site) {
    Path log = site.logs().resolve(name + ".log");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(words(site))
              .directory(site.data(name).toFile())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
      builder.environment().keySet().removeIf(NOT_INHERITED.asMatchPredicate());
      builder.environment().put("JAVA_HOME", javaHome.toString());
      builder.environment().putAll(environment);
      return new ServerProcess(name, builder, log);
    } catch (IOException e) {
      throw new HowdahException(
          "Could not start the mini cluster's " + name + " server: " + e.getMessage(), e);
    }
  }

  private List<String> words(Site site) throws IOException {
    Path jar = site.data(name).resolve("launchers.jar");
    ReproducibleZip.write(
        jar,
        launchers.stream()
            .collect(Collectors.toMap(ServerCommand::fileOf, launcher -> () -> open(launcher))));
    Optional<ClassArchive> archive =
        Optional.ofNullable(archivedKind)
            .flatMap(kind -> ClassArchive.of(kind, javaHome, jar, archivedJars));
    List<String> words = new ArrayList<>(List.of(javaHome.resolve("bin/java").toString()));
    words.addAll(options);
    List<Path> path = new ArrayList<>(List.of(archive.map(ClassArchive::launchers).orElse(jar)));
    path.addAll(archivedJars);
    if (archive.isPresent()) {
      words.addAll(archive.get().options());
      // Java 25 refuses an archive if any part of the classpath differs, or is a folder with files.
      words.add("--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED");
      words.add("-Dsupervisor.classpath=" + joined(classpath));
    } else {
      path.addAll(classpath);
    }
    words.addAll(List.of("-cp", joined(path), "-Djava.io.tmpdir=" + site.data(name + "/tmp")));
    words.addAll(List.of(LAUNCHERS + "Supervisor", site.data().toString(), mainClass));
    words.addAll(arguments);
    return words;
  }

  private static String joined(List<Path> path) {
    return path.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** A launcher is one class file, with no nested classes. */
  static String fileOf(String launcher) {
    return launcher.replace('.', '/') + ".class";
  }

  static InputStream open(String launcher) {
    return requireNonNull(
        ServerCommand.class.getResourceAsStream("/" + fileOf(launcher)), launcher);
  }
}
