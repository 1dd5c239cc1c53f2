package io.howdah.yarn.internal;

import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.http.DeniedException;
import io.howdah.internal.run.LogTail;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * One reader's place in a job's container logs. They are on the NodeManagers while it runs, and in
 * HDFS afterwards if the cluster aggregates them. Not thread-safe.
 */
final class ContainerLogs implements LogTail {
  private static final int MAX_NODES_TO_SEARCH = 20;

  private final Session session;
  private final RunId id;
  private final NodeLogs nodes;

  /** The web address of each container's NodeManager. */
  private final Map<String, String> containers = new TreeMap<>();

  private final LogPositions positions = new LogPositions();

  ContainerLogs(Session session, RunId id) {
    this.session = session;
    this.id = id;
    this.nodes =
        new NodeLogs(session.http(), session.hadoop().identity().name(), session.hadoop().config());
  }

  @Override
  public void drain(Consumer<String> line, boolean ended) {
    if (!ended) {
      read(lines -> lines.forEachRemaining(line), false);
      return;
    }
    // HDFS is read as the Hadoop user, which the caller's code must not run as.
    try (Spool spool = new Spool()) {
      try {
        read(spool, true);
      } catch (UnreachableException e) {
        // The next call goes on behind these lines.
        spool.lines().forEach(line);
        throw e;
      }
      spool.lines().forEach(line);
    }
  }

  /** What {@link #drain} would give. The stream no longer needs the cluster. */
  Stream<String> lines(boolean ended) {
    Spool spool = new Spool();
    try {
      read(spool, ended);
      return spool.lines();
    } catch (RuntimeException e) {
      spool.close();
      throw e;
    }
  }

  /** All lines of a job that has ended, as they were written. Not for a user's consumer. */
  void plainLines(Consumer<String> line) {
    readEnded(plainReader(line), gap -> {});
  }

  /**
   * The masters' lines that are still on their nodes, where they stay for some seconds after the
   * end.
   */
  void masterLines(Consumer<String> line) {
    LogPositions.Reader reader = plainReader(line);
    for (ApplicationAttemptReport attempt : attempts()) {
      readFromAnyNode(attempt, reader);
    }
  }

  private static LogPositions.Reader plainReader(Consumer<String> line) {
    return new LogPositions().reader(lines -> lines.withoutLabel().forEachRemaining(line), true);
  }

  private void read(Consumer<Lines> lines, boolean ended) {
    LogPositions.Reader reader = positions.reader(lines, ended);
    if (ended) {
      readEnded(reader, reason -> lines.accept(Lines.of(LogTail.gap(reason))));
    } else {
      findRunningContainers();
      containers.forEach((container, node) -> readLive(container, node, reader, reason -> {}));
    }
  }

  private void readEnded(LogPositions.Reader reader, Consumer<String> gap) {
    Optional<ApplicationReport> report = session.resourceManager.report(id.application());
    String owner =
        report.map(ApplicationReport::getUser).orElse(session.hadoop().identity().name());
    AggregatedLogs aggregated = new AggregatedLogs(session, id.application(), owner);
    if (aggregated.read(report, reader, gap)) {
      return;
    }
    boolean foundMaster = false;
    for (ApplicationAttemptReport attempt :
        report.isPresent() ? attempts() : List.<ApplicationAttemptReport>of()) {
      foundMaster |= readFromAnyNode(attempt, reader);
    }
    if (!foundMaster) {
      gap.accept(
          "the master's log is neither in HDFS nor on its node. Check yarn.nodemanager.remote-app-log-dir.");
    }
    try {
      session
          .reports
          .attempts(id.job(), owner, false)
          .forEach(attempt -> containers.putIfAbsent(attempt.container(), attempt.node()));
    } catch (HowdahException e) {
      gap.accept("the job's history is missing, so some tasks' containers may be too");
    }
    containers.keySet().removeIf(container -> !container.startsWith("container_"));
    containers.forEach((container, node) -> readLive(container, node, reader, gap));
  }

  /**
   * A node that does not answer, or refuses, is no outage: what it holds comes later, or is marked
   * as missing.
   */
  private boolean readLive(
      String container, String node, LogPositions.Reader reader, Consumer<String> missing) {
    try {
      boolean found = nodes.read(node, container, reader);
      if (!found) {
        missing.accept(node + " no longer has the logs of " + container);
      }
      return found;
    } catch (UnreachableException | DeniedException e) {
      missing.accept(String.valueOf(e.getMessage()));
      return false;
    }
  }

  /**
   * YARN does not say where a container ran once it has ended, but a master that registered gave
   * its host.
   */
  private boolean readFromAnyNode(ApplicationAttemptReport attempt, LogPositions.Reader reader) {
    if (attempt.getAMContainerId() == null) {
      return false;
    }
    String container = attempt.getAMContainerId().toString();
    String host = String.valueOf(attempt.getHost()).split("/", 2)[0];
    Stream<String> all =
        session
            .resourceManager
            .call("list YARN's nodes", yarn -> yarn.getNodeReports(NodeState.RUNNING))
            .stream()
            .sorted(Comparator.comparing(node -> !node.getNodeId().getHost().equals(host)))
            .map(NodeReport::getHttpAddress);
    return Stream.concat(
            Stream.ofNullable(containers.get(container)), all.limit(MAX_NODES_TO_SEARCH))
        .toList()
        .stream()
        .anyMatch(node -> readLive(container, node, reader, reason -> {}));
  }

  private List<ApplicationAttemptReport> attempts() {
    return session.resourceManager.call(
        "list the attempts of " + id.job(),
        yarn -> {
          try {
            return yarn.getApplicationAttempts(id.application());
          } catch (ApplicationNotFoundException forgotten) {
            return List.of();
          }
        });
  }

  private void findRunningContainers() {
    for (ApplicationAttemptReport attempt : attempts()) {
      List<ContainerReport> running =
          session.resourceManager.call(
              "list the containers of " + id.job(),
              yarn -> {
                try {
                  return yarn.getContainers(attempt.getApplicationAttemptId());
                } catch (YarnException justEnded) {
                  return List.of();
                }
              });
      running.forEach(
          container ->
              containers.put(
                  container.getContainerId().toString(), container.getNodeHttpAddress()));
    }
  }
}
