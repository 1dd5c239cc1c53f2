package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server's JVM, run by the launcher {@code Supervisor}, with its output in a log file. */
public final class ServerProcess {
  static final String LAUNCHERS = "io.howdah.testkit.launcher.";
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final int TAIL_LINES = 40;

  /** What would lead a server to the user's real cluster, or load the test's agents into it. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile(
          "(HADOOP|HDFS|YARN|MAPRED|HIVE|TEZ|SPARK|LIVY|KAFKA|HOWDAH)_.*|CLASSPATH|_?JAVA_(TOOL_)?OPTIONS|JDK_JAVA_OPTIONS");

  private final String name;
  private final ProcessBuilder builder;
  private final Path log;
  private volatile Process process;
  private volatile BooleanSupplier readiness = () -> true;

  private ServerProcess(String name, ProcessBuilder builder, Path log) throws IOException {
    this.name = name;
    this.builder = builder;
    this.log = log;
    this.process = builder.start();
  }

  String name() {
    return name;
  }

  /** Halts the JVM, and starts it as before. */
  void restart() {
    askToEnd();
    awaitEnd();
    try {
      // A launcher's sign that it is up.
      Files.deleteIfExists(builder.directory().toPath().resolve("ready"));
      process = builder.start();
    } catch (IOException e) {
      throw new HowdahException(
          "Could not restart the mini cluster's " + name + " server: " + e.getMessage(), e);
    }
    awaitReady(readiness);
  }

  /** Returns once the condition holds; throws with the server's last output if it dies first. */
  void awaitReady(BooleanSupplier ready) {
    readiness = ready;
    boolean inTime =
        Threads.waitUntil(
            () -> !process.isAlive() || ready.getAsBoolean(), Duration.ofMillis(20), START_LIMIT);
    if (!inTime || !process.isAlive()) {
      String how =
          inTime
              ? "exited with code " + process.exitValue()
              : "was not ready after " + START_LIMIT.toSeconds() + " s";
      throw new HowdahException(
          "The mini cluster's " + name + " server " + how + ". " + lastOutput());
    }
  }

  private String lastOutput() {
    try {
      List<String> lines =
          new String(Files.readAllBytes(log), UTF_8)
              .lines()
              .filter(line -> !line.matches("\\s+(at |\\.\\.\\. ).*"))
              .toList();
      return "The end of "
          + log
          + ":\n"
          + String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
    } catch (IOException e) {
      return "Its log cannot be read: " + e;
    }
  }

  void askToEnd() {
    try (OutputStream lifeline = process.getOutputStream()) {
      lifeline.write(0);
    } catch (IOException alreadyEnded) {
      process.destroyForcibly();
    }
  }

  void awaitEnd() {
    if (process
        .onExit()
        .thenApply(ended -> true)
        .completeOnTimeout(false, 10, TimeUnit.SECONDS)
        .join()) {
      return;
    }
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  /** How to start a server. Its main class may be one of the launchers. */
  static final class Command {
    private final String name;
    private final String mainClass;
    private final List<String> arguments;
    private final List<String> classpath = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> companions = new ArrayList<>(List.of("Supervisor"));
    private Path javaHome = ServerJava.home();

    /** A test's servers live too briefly to gain from the optimizing compiler. */
    private final List<String> options =
        new ArrayList<>(
            List.of(
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // Below this, loading a server's classes sets off several full collections.
                "-XX:MetaspaceSize=256m",
                "-XX:-UsePerfData",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-Djava.net.preferIPv4Stack=true"));

    Command(String name, String mainClass, List<String> arguments) {
      this.name = name;
      this.mainClass = mainClass;
      this.arguments = arguments;
    }

    Command classpath(List<Path> entries) {
      entries.forEach(entry -> classpath.add(entry.toString()));
      return this;
    }

    Command options(String... more) {
      options.addAll(List.of(more));
      return this;
    }

    Command environment(Map<String, String> more) {
      environment.putAll(more);
      return this;
    }

    /** Another of the launchers' classes, which the main class uses. */
    Command alongside(String launcher) {
      companions.add(launcher);
      return this;
    }

    Command javaHome(Path home) {
      javaHome = home;
      return this;
    }

    ServerProcess start(Site site) {
      Path log = site.logs().resolve(name + ".log");
      Path launchers = site.data(name + "/launchers");
      List<String> command = new ArrayList<>(List.of(javaHome.resolve("bin/java").toString()));
      command.addAll(options);
      command.addAll(
          List.of(
              "-cp",
              Stream.concat(Stream.of(launchers.toString()), classpath.stream())
                  .collect(Collectors.joining(File.pathSeparator))));
      command.addAll(
          List.of(
              "-Djava.io.tmpdir=" + site.data(name + "/tmp"),
              LAUNCHERS + "Supervisor",
              site.data().toString(),
              mainClass));
      command.addAll(arguments);
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(site.data(name).toFile())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));

      builder.environment().keySet().removeIf(NOT_INHERITED.asMatchPredicate());
      builder.environment().put("JAVA_HOME", javaHome.toString());
      builder.environment().putAll(environment);
      try {
        for (String companion : companions) {
          extract(LAUNCHERS + companion, launchers);
        }
        if (mainClass.startsWith(LAUNCHERS)) {
          extract(mainClass, launchers);
        }
        return new ServerProcess(name, builder, log);
      } catch (IOException e) {
        throw new HowdahException(
            "Could not start the mini cluster's " + name + " server: " + e.getMessage(), e);
      }
    }

    /** A launcher is one class file, with no nested classes. */
    static void extract(String launcher, Path folder) throws IOException {
      String resource = launcher.replace('.', '/') + ".class";
      Path file = folder.resolve(resource);
      Files.createDirectories(file.getParent());
      try (InputStream in =
          requireNonNull(ServerProcess.class.getResourceAsStream("/" + resource), resource)) {
        Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
