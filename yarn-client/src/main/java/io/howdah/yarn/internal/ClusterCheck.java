package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.CheckReport;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.hadoop.internal.DataNodeRoute;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.HadoopStore;
import io.howdah.internal.Checks;
import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.QueueState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hc.client5.http.classic.methods.HttpGet;

/** Tries each thing that a job needs. What depends on something that failed is not tried. */
public final class ClusterCheck {
  private final Session session;
  private final Hadoop hadoop;

  public ClusterCheck(Session session) {
    this.session = session;
    this.hadoop = session.hadoop();
  }

  public CheckReport run() {
    List<Consumer<Checks>> groups =
        session.isLocal()
            ? List.of(checks -> checks.run("stage", this::stage))
            : List.of(this::hdfs, this::yarn, this::history);
    Checks all = new Checks();
    Threads.map(
            "check",
            groups.size(),
            groups,
            group -> {
              Checks checks = new Checks();
              group.accept(checks);
              return checks;
            })
        .forEach(all::addAll);
    return all;
  }

  private void hdfs(Checks checks) {
    boolean up =
        checks.run(
            "NameNode",
            () ->
                hadoop.onFile(
                    "reach HDFS at",
                    "/",
                    (files, root) -> {
                      FsStatus status = files.getStatus();
                      return files.getUri() + ", " + (status.getRemaining() >> 20) + " MiB free";
                    }));
    if (up && checks.run("DataNodes", () -> DataNodeRoute.check(hadoop))) {
      checks.run("stage", this::stage);
    }
  }

  private String stage() {
    HadoopStore store = new HadoopStore(hadoop, "yarn");
    String probe = "check-" + Digests.random();
    store.write(probe, new ByteArrayInputStream(probe.getBytes(UTF_8)));
    store.read(probe);
    store.delete(probe);
    return store.uri("") + " can be written and read";
  }

  private void yarn(Checks checks) {
    List<NodeReport> nodes = new ArrayList<>();
    boolean up =
        checks.run(
            "ResourceManager",
            () -> {
              nodes.addAll(
                  session.resourceManager.call(
                      "reach YARN", yarn -> yarn.getNodeReports(NodeState.RUNNING)));
              return "answers";
            });
    if (!up) {
      return;
    }
    checks.run("queue", this::queue);
    if (checks.run("NodeManagers", () -> capacity(nodes))) {
      checks.run("Hadoop version", () -> version(nodes.get(0)));
    }
  }

  private static String capacity(List<NodeReport> nodes) {
    if (nodes.isEmpty()) {
      throw failure(
          "no NodeManager is running, so jobs would wait for ever.",
          "start one. A node whose disk is over 90% full counts as unhealthy.");
    }
    return nodes.size()
        + " running, with "
        + nodes.stream().mapToLong(node -> node.getCapability().getMemorySize()).sum()
        + " MB";
  }

  private String queue() {
    String wanted = hadoop.newConfiguration().get(MRJobConfig.QUEUE_NAME);
    List<QueueInfo> leaves =
        session.resourceManager.call("list YARN's queues", YarnClient::getAllQueues).stream()
            .filter(queue -> queue.getChildQueues().isEmpty())
            .toList();
    List<String> names = leaves.stream().map(QueueInfo::getQueueName).toList();
    QueueInfo queue =
        leaves.stream()
            .filter(
                leaf ->
                    ("." + leaf.getQueueName()).endsWith("." + wanted)
                        || wanted.endsWith("." + leaf.getQueueName()))
            .findFirst()
            .orElseThrow(
                () ->
                    failure(
                        "YARN has no leaf queue named " + wanted + ".",
                        "set " + MRJobConfig.QUEUE_NAME + " to one of " + names + "."));
    if (queue.getQueueState() != QueueState.RUNNING) {
      throw failure(
          "the queue " + wanted + " is " + queue.getQueueState() + ".",
          "choose another of " + names + ".");
    }
    return wanted + ", of " + names;
  }

  private String version(NodeReport node) {
    String where = "the NodeManager's web server at " + node.getHttpAddress();
    String fix =
        "jobs run without it, but live logs need it: make its name resolve here, and open its port to this machine.";
    Http.Reply reply;
    try {
      reply =
          session
              .http()
              .send(
                  new HttpGet(
                      NodeLogs.scheme(hadoop.config())
                          + node.getHttpAddress()
                          + "/ws/v1/node/info"));
    } catch (UnreachableException e) {
      throw failure(where + " does not answer. " + e.getMessage(), fix);
    }
    Matcher version =
        Pattern.compile("hadoopVersion\\W+((\\d+)\\.(\\d+)[\\w.-]*)").matcher(reply.body());
    if (!version.find()) {
      throw failure(where + " answers with status " + reply.status() + " and no version.", fix);
    }
    if (Integer.parseInt(version.group(2)) * 100 + Integer.parseInt(version.group(3)) < 207) {
      throw failure(
          "the cluster runs Hadoop " + version.group(1) + ".", "Howdah needs 2.7 or later.");
    }
    return version.group(1);
  }

  private void history(Checks checks) {
    checks.run(
        "history server",
        () -> {
          session.reports.remembered(new JobID("0", 0));
          return session.reports.isHistoryServerNamed()
              ? "answers"
              : "not named; jobs run without it, and " + Keys.YARN_HISTORY.name() + " names one";
        });
  }

  private static HowdahException failure(String cause, String fix) {
    return new HowdahException(Diagnosis.of(cause, "", fix).toString());
  }
}
