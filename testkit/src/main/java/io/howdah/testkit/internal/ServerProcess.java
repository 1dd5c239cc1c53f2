package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A server's JVM, run by the launcher {@code Supervisor}, with its output in a log file. */
public final class ServerProcess {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final Duration END_LIMIT = Duration.ofMinutes(1);
  private static final int TAIL_LINES = 40;

  private final String name;
  private final ProcessBuilder builder;
  private final Path log;
  private volatile Process process;
  private volatile BooleanSupplier readiness = () -> true;

  ServerProcess(String name, ProcessBuilder builder, Path log) throws IOException {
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
    askToEnd(false);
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

  /**
   * Asks the JVM to end; if its work is done, it first writes any {@link ClassArchive} that it
   * owes.
   */
  void askToEnd(boolean done) {
    try (OutputStream lifeline = process.getOutputStream()) {
      lifeline.write(done ? 1 : 0);
    } catch (IOException alreadyEnded) {
      process.destroyForcibly();
    }
  }

  void awaitEnd() {
    if (process
        .onExit()
        .thenApply(ended -> true)
        .completeOnTimeout(false, END_LIMIT.toSeconds(), TimeUnit.SECONDS)
        .join()) {
      return;
    }
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
