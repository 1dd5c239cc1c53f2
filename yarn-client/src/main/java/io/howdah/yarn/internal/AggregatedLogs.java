package io.howdah.yarn.internal;

import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Paths;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.apache.hadoop.yarn.logaggregation.ContainerLogsRequest;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerFactory;

/** The logs that NodeManagers copy to HDFS in the seconds after an application ends. */
final class AggregatedLogs {
  private static final int READS = 3;

  /** A node that has begun to copy says so at its next heartbeat. */
  private static final Duration REPORTED_BY = Duration.ofSeconds(5);

  private final Session session;
  private final ApplicationId application;
  private final String owner;

  AggregatedLogs(Session session, ApplicationId application, String owner) {
    this.session = session;
    this.application = application;
    this.owner = owner;
  }

  /**
   * Waits for the copies and reads them. Says whether there are any. The reader is called as the
   * Hadoop user.
   *
   * @param report what YARN has just said of the application
   */
  boolean read(
      Optional<ApplicationReport> report, LogPositions.Reader reader, Consumer<String> gap) {
    Optional<NodeFiles> files = find();
    if (files.isEmpty()) {
      return false;
    }
    Duration patience = Keys.TIMEOUT.duration(session.hadoop().config());
    boolean whole = isComplete(report, files);
    if (!whole) {
      whole =
          Threads.waitUntil(
              () -> isComplete(session.resourceManager.report(application), find()),
              Duration.ofMillis(200),
              patience);
      files = find();
    }
    NodeFiles.Outcome outcome = read(files, reader);
    for (int i = 1; i < READS && !outcome.broken().isEmpty(); i++) {
      // An outage of HDFS shows in the search, and so is not taken for a gap.
      outcome = read(find(), reader);
    }
    if (!outcome.broken().isEmpty()) {
      gap.accept(
          "HDFS has logs from "
              + String.join(", ", outcome.broken())
              + " that could not be read to their end");
    }
    if (outcome.found() && !whole) {
      gap.accept("not every node had delivered its logs after " + patience.toSeconds() + " s");
    }
    return outcome.found();
  }

  private NodeFiles.Outcome read(Optional<NodeFiles> files, LogPositions.Reader reader) {
    ContainerLogsRequest request = new ContainerLogsRequest();
    request.setAppId(application);
    request.setAppOwner(owner);
    request.setBytes(Long.MAX_VALUE);
    return session
        .hadoop()
        .call(
            "read the logs of " + application,
            () -> files.isEmpty() ? NodeFiles.Outcome.NONE : files.get().read(request, reader));
  }

  /**
   * A NodeManager makes the application's folder when it starts a container, so none means no
   * aggregation.
   */
  private Optional<NodeFiles> find() {
    return session
        .hadoop()
        .call(
            "look for the logs of " + application,
            () -> {
              Configuration conf = session.hadoop().newConfiguration();
              Optional<NodeFiles> files = find(conf);
              // Hadoop 2 has another name for the folder.
              String suffix = "yarn.log-aggregation.TFile.remote-app-log-dir-suffix";
              return files.isEmpty()
                      && Configurations.offer(conf, suffix, "logs", Configurations.CLIENT)
                  ? find(conf)
                  : files;
            });
  }

  /** Around an upgrade, nodes leave their files in the folders of both layouts. */
  private Optional<NodeFiles> find(Configuration conf) throws IOException {
    for (LogAggregationFileController format :
        new LogAggregationFileControllerFactory(conf)
            .getConfiguredLogAggregationFileControllerList()) {
      List<List<FileStatus>> folders =
          Stream.of(
                  format.getOlderRemoteAppLogDir(application, owner),
                  format.getRemoteAppLogDir(application, owner))
              .map(folder -> session.hadoop().onFile("list", folder.toString(), Paths::list))
              .flatMap(Optional::stream)
              .toList();
      if (!folders.isEmpty()) {
        return Optional.of(
            new NodeFiles(
                format,
                conf,
                folders.stream().flatMap(List::stream).map(FileStatus::getPath).toList()));
      }
    }
    return Optional.empty();
  }

  /**
   * Hadoop 2.7 reports no status, and a ResourceManager that has forgotten the application has
   * none. One that took over after the application's end says NOT_START for ever.
   */
  private static boolean isComplete(Optional<ApplicationReport> asked, Optional<NodeFiles> files) {
    return asked
        .filter(
            report ->
                report.getLogAggregationStatus() != LogAggregationStatus.NOT_START
                    || Instant.ofEpochMilli(report.getFinishTime())
                        .plus(REPORTED_BY)
                        .isAfter(Instant.now()))
        .map(ApplicationReport::getLogAggregationStatus)
        .filter(known -> known != LogAggregationStatus.DISABLED)
        .map(
            EnumSet.of(
                    LogAggregationStatus.SUCCEEDED,
                    LogAggregationStatus.FAILED,
                    LogAggregationStatus.TIME_OUT)
                ::contains)
        .orElseGet(() -> files.filter(NodeFiles::areAllInPlace).isPresent());
  }
}
