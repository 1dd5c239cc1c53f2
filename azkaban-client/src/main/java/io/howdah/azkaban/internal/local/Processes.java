package io.howdah.azkaban.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONException;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONReader;
import io.howdah.HowdahException;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.internal.Secrets;
import io.howdah.internal.Threads;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs a job's commands as Azkaban does: with no shell, and with its properties in a file. */
final class Processes {
  /** How long a process may clean up after it was asked to end. */
  static final Duration GRACE = Duration.ofSeconds(5);

  private static final Duration GRACE_OF_CHILDREN = Duration.ofSeconds(1);

  private Processes() {}

  /**
   * Runs the commands in turn, and returns the job's outputs.
   *
   * @param expand turns a command as it is logged into the one to run
   */
  static Map<String, String> run(
      Attempt attempt, List<List<String>> commands, UnaryOperator<List<String>> expand)
      throws IOException {
    Path outputs = Files.createFile(attempt.file(".json"));
    Properties properties = new Properties();
    properties.putAll(attempt.properties());
    try (OutputStream out = Files.newOutputStream(attempt.file(".properties"))) {
      properties.store(out, null);
    }
    Map<String, String> environment = Layers.withPrefix("env.", attempt.properties());
    environment.put("JOB_NAME", attempt.job().name());
    environment.put("JOB_PROP_FILE", attempt.file(".properties").toString());
    environment.put("JOB_OUTPUT_PROP_FILE", outputs.toString());
    for (List<String> command : commands) {
      attempt.log("Command: " + masked(String.join(" ", command), attempt.properties()));
      if (command.isEmpty()) {
        throw new HowdahException("The command is empty.");
      }
      refuseWhatWouldBeGarbled(String.join("", command) + String.join("", environment.values()));
      ProcessBuilder builder =
          new ProcessBuilder(expand.apply(command))
              .directory(attempt.directory().toFile())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.appendTo(attempt.log().toFile()));
      builder.environment().putAll(environment);
      await(builder.start());
    }
    return outputs(attempt, outputs);
  }

  private static String masked(String line, Map<String, String> properties) {
    String shown = line;
    for (Map.Entry<String, String> property : properties.entrySet()) {
      if (line.contains(property.getValue())
          && Secrets.isSecret(property.getKey(), property.getValue())) {
        shown =
            shown.replace(
                property.getValue(), Secrets.mask(property.getKey(), property.getValue()));
      }
    }
    return Secrets.mask(shown);
  }

  /** The JDK would pass a question mark for each character that the locale lacks. */
  private static void refuseWhatWouldBeGarbled(String text) {
    for (Charset charset :
        List.of(Charset.defaultCharset(), Charset.forName(System.getProperty("native.encoding")))) {
      if (File.separatorChar == '/' && !charset.newEncoder().canEncode(text)) {
        throw new HowdahException(
            "This JVM gives processes their arguments in "
                + charset
                + ", which cannot hold this job's. Start it with LANG=C.UTF-8.");
      }
    }
  }

  private static void await(Process process) throws IOException {
    try {
      process.getOutputStream().close();
      int code = process.waitFor();
      if (code != 0) {
        throw new HowdahException("Process exited with code " + code);
      }
    } catch (InterruptedException e) {
      end(process);
      throw new HowdahException("The job was killed.", e);
    }
  }

  /** The tree is listed first, since a process that has lost its parent cannot be found. */
  private static void end(Process process) {
    List<ProcessHandle> tree =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    tree.forEach(ProcessHandle::destroy);
    try {
      Threads.waitFor(process.onExit(), GRACE);
      Threads.waitUntil(
          () -> tree.stream().noneMatch(ProcessHandle::isAlive),
          Duration.ofMillis(10),
          GRACE_OF_CHILDREN);
    } finally {
      tree.stream()
          .filter(ProcessHandle::isAlive)
          .flatMap(each -> Stream.concat(Stream.of(each), each.descendants()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** Azkaban lets a job with unreadable outputs succeed with none, so this does, and says so. */
  private static Map<String, String> outputs(Attempt attempt, Path file) throws IOException {
    String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    Map<String, String> outputs = new HashMap<>();
    if (text.isBlank()) {
      return outputs;
    }
    try {
      JSONObject json =
          JSON.parseObject(
              text,
              JSONReader.Feature.DisableSingleQuote,
              JSONReader.Feature.DisableReferenceDetect);
      if (json != null && !json.containsValue(null)) {
        json.forEach((key, value) -> outputs.put(key, value.toString()));
        return outputs;
      }
    } catch (JSONException e) {
      attempt.log(String.valueOf(e.getMessage()));
    }
    attempt.log(
        "JOB_OUTPUT_PROP_FILE holds no JSON object without nulls, so the job has no outputs.");
    return outputs;
  }
}
