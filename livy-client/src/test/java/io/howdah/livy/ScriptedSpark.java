package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import io.howdah.ClusterConfig;
import io.howdah.internal.Folders;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The real Livy, with its default ring and without impersonation. Its spark-submit notes how it was
 * called, and runs the batch's last argument as a shell script, so a batch takes milliseconds.
 */
final class ScriptedSpark implements AutoCloseable {
  static final int MOST_RUNNING = 60;
  static final String FOREVER = "exec sleep 600";

  private static final String SUBMIT =
      """
      #!/usr/bin/env bash
      [ "$1" = --version ] && { echo 'version 3.5.5'; exit; }
      printf '%s\\n' "$@" > "$(mktemp "$(dirname "$0")/../calls/XXXXXXXX")"
      eval "${@: -1}"
      """;

  final ClusterConfig config;
  private final Path home = Folders.temporary("scripted");
  private final MiniCluster mini;

  ScriptedSpark() throws IOException {
    Files.createDirectory(home.resolve("calls"));
    Path submit =
        Files.writeString(
            Files.createDirectory(home.resolve("bin")).resolve("spark-submit"), SUBMIT);
    assertThat(submit.toFile().setExecutable(true)).isTrue();
    mini =
        MiniCluster.builder()
            .services(MiniService.LIVY)
            .set(MiniService.LIVY, "livy.server.spark-home", home.toString())
            .set(MiniService.LIVY, "livy.cache-log.size", "200")
            .set(MiniService.LIVY, "livy.impersonation.enabled", "false")
            .set(MiniService.LIVY, "livy.server.session.max-creation", "" + MOST_RUNNING)
            .start();
    config = mini.config();
    // Livy's first answers are slow, and some tests have short timeouts.
    try (Livy livy = Livy.connect(config)) {
      livy.submit(script("true").build()).await();
    }
    reset();
  }

  void restart() {
    mini.restart(MiniService.LIVY);
  }

  static LivyBatch.Builder script(String script) {
    return LivyBatch.builder().file("local:/job.jar").args(script);
  }

  /** A script's line that waits until the file exists. */
  static String until(Path file) {
    return "while [ ! -e '" + file + "' ]; do sleep 0.02; done; ";
  }

  /** The arguments of each run of spark-submit. */
  List<List<String>> calls() throws IOException {
    List<List<String>> calls = new ArrayList<>();
    try (Stream<Path> files = Files.list(home.resolve("calls"))) {
      for (Path file : files.toList()) {
        calls.add(Files.readAllLines(file));
      }
    }
    return calls;
  }

  /** What Livy holds, by its own list. */
  List<JSONObject> held() {
    return JSON.parseObject(Gateway.http("GET", url() + "?size=10000").body())
        .getList("sessions", JSONObject.class);
  }

  /** Submits as another client would, and gives Livy's reply. */
  JSONObject post(String user, Map<String, Object> body) {
    return JSON.parseObject(
        Gateway.http("POST", url() + "?user.name=" + user, JSON.toJSONBytes(body)).body());
  }

  void drop(Object number) {
    Gateway.http("DELETE", url() + "/" + number);
  }

  void reset() throws IOException {
    held().forEach(batch -> drop(batch.get("id")));
    Folders.delete(home.resolve("calls"));
    Files.createDirectory(home.resolve("calls"));
  }

  private String url() {
    return config.get("howdah.livy").orElseThrow() + "/batches";
  }

  @Override
  public void close() {
    mini.close();
    Folders.delete(home);
  }
}
