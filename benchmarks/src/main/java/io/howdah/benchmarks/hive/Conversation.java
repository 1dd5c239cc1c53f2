package io.howdah.benchmarks.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.benchmarks.Side;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.time.Duration;

/** A child that stays, and times each request itself, so that two warm Hives can take turns. */
final class Conversation implements AutoCloseable {
  private static final String ANSWER = "answer";

  private final String name;
  private final Process process;
  private final BufferedWriter requests;
  private final BufferedReader output;

  Conversation(String name, Child child) throws IOException {
    this.name = name;
    process = child.start("serve");
    requests = process.outputWriter(UTF_8);
    output = process.inputReader(UTF_8);
  }

  /** For the child. */
  static void answer(Side.Sample sample) {
    System.out.println(
        "\n%s|%s|%s|%s"
            .formatted(ANSWER, sample.time().toNanos(), sample.allocated(), sample.result()));
  }

  Side side(String request) {
    return new Side(name, () -> ask(request));
  }

  private Side.Sample ask(String request) throws IOException {
    requests.write(request + "\n");
    requests.flush();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      String[] parts = line.split("\\|", 4);
      if (parts[0].equals(ANSWER)) {
        return new Side.Sample(
            Duration.ofNanos(Long.parseLong(parts[1])), Long.parseLong(parts[2]), parts[3]);
      }
      System.out.println(line);
    }
    throw new IllegalStateException(name + " ended during \"" + request + "\".");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
