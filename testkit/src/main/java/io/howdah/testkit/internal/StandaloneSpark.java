package io.howdah.testkit.internal;

import com.alibaba.fastjson2.JSON;
import io.howdah.ClusterConfig;
import io.howdah.internal.http.Http;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpGet;

/** Spark's own master, with one worker. */
final class StandaloneSpark {
  private final Site site;
  private final SparkHome spark;
  private final int port = Ports.free();
  private final int webPort = Ports.free();

  StandaloneSpark(Site site, SparkHome spark) {
    this.site = site;
    this.spark = spark;
  }

  String masterUrl() {
    return "spark://localhost:" + port;
  }

  String webUrl() {
    return "http://127.0.0.1:" + webPort;
  }

  void start() {
    // A worker that finds no master waits up to 15 s before it tries again.
    launch("master", "master.Master", "--port", "" + port, "--webui-port", "" + webPort)
        .awaitReady(() -> Ports.isListening(port));
    // It claims more than the machine may have, so that a job sized for a real cluster is run.
    ServerProcess worker =
        launch(
            "worker",
            "worker.Worker",
            "--webui-port",
            "" + Ports.free(),
            "--cores",
            "16",
            "--memory",
            "32g",
            "--work-dir",
            site.data("spark/work").toString(),
            masterUrl());
    try (Http http = new Http(ClusterConfig.builder().build())) {
      worker.awaitReady(() -> Ports.isListening(webPort) && hasWorker(http));
    }
  }

  private boolean hasWorker(Http http) {
    Http.Reply state = http.send(new HttpGet(webUrl() + "/json/"));
    // The master serves its front page at any path, until it has attached the others.
    return state.isSuccess()
        && state.body().startsWith("{")
        && JSON.parseObject(state.body()).getIntValue("aliveworkers") > 0;
  }

  private ServerProcess launch(String name, String mainClass, String... arguments) {
    return site.launch(
        new ServerCommand(
                "spark-" + name,
                "org.apache.spark.deploy." + mainClass,
                Stream.concat(Stream.of("--host", "localhost"), Stream.of(arguments)).toList())
            .classpath(spark.hadoopConf())
            .classpath(spark.jars())
            .options(SparkHome.OPENS.split(" "))
            .environment(spark.environment()));
  }
}
