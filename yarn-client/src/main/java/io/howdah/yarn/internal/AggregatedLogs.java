package io.howdah.yarn.internal;

import io.howdah.HowdahException;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.apache.hadoop.yarn.logaggregation.ContainerLogsRequest;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerFactory;

/** The logs that NodeManagers copy to HDFS in the seconds after an application ends. */
final class AggregatedLogs {
  private final Session session;
  private final ApplicationId application;
  private final String owner;

  AggregatedLogs(Session session, ApplicationId application, String owner) {
    this.session = session;
    this.application = application;
    this.owner = owner;
  }

  /** Waits for the copies and reads them. Says whether there are any. */
  boolean read(LogPositions.Reader reader, Consumer<String> gap) {
    Optional<LogAggregationFileController> format =
        session.hadoop().call("look for the logs of " + application, this::findFormat);
    if (format.isEmpty()) {
      return false;
    }
    Duration patience = Keys.TIMEOUT.duration(session.hadoop().config());
    boolean whole =
        Threads.waitUntil(() -> isComplete(format.get()), Duration.ofMillis(200), patience);
    Path scratch = Folders.temporary("logs");
    try {
      // Hadoop only pushes logs into a stream, and a user's consumer must not run as the Hadoop
      // user.
      Path copy = scratch.resolve("logs");
      boolean found =
          session.hadoop().call("read the logs of " + application, () -> copy(format.get(), copy));
      try (InputStream in = new BufferedInputStream(Files.newInputStream(copy), 1 << 16)) {
        reader.readWithHeaders(in, Long.MAX_VALUE);
      }
      if (found && !whole) {
        gap.accept("not every node had delivered its logs after " + patience.toSeconds() + " s");
      }
      return found;
    } catch (IOException e) {
      throw new HowdahException("Could not read the logs of " + application + ": " + e, e);
    } finally {
      Folders.delete(scratch);
    }
  }

  private boolean copy(LogAggregationFileController format, Path file) throws IOException {
    ContainerLogsRequest request = new ContainerLogsRequest();
    request.setAppId(application);
    request.setAppOwner(owner);
    request.setBytes(Long.MAX_VALUE);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
      return format.readAggregatedLogs(request, out);
    }
  }

  /**
   * A NodeManager makes the application's folder when it starts a container, so none means no
   * aggregation.
   */
  private Optional<LogAggregationFileController> findFormat() throws IOException {
    Configuration conf = session.hadoop().newConfiguration();
    Configuration hadoop2 = new Configuration(conf);
    Configurations.offer(
        hadoop2,
        "yarn.log-aggregation.TFile.remote-app-log-dir-suffix",
        "logs",
        Configurations.CLIENT);
    for (Configuration layout : List.of(conf, hadoop2)) {
      for (LogAggregationFileController format :
          new LogAggregationFileControllerFactory(layout)
              .getConfiguredLogAggregationFileControllerList()) {
        if (nodeFiles(format).isPresent()) {
          return Optional.of(format);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<List<String>> nodeFiles(LogAggregationFileController format) throws IOException {
    for (var folder :
        List.of(
            format.getRemoteAppLogDir(application, owner),
            format.getOlderRemoteAppLogDir(application, owner))) {
      if (session.hadoop().files().exists(folder.toString())) {
        return Optional.of(
            session.hadoop().files().list(folder.toString()).stream()
                .map(file -> file.getPath().getName())
                .toList());
      }
    }
    return Optional.empty();
  }

  /**
   * Hadoop 2.7 reports no status, and a ResourceManager that has forgotten the application has
   * none.
   */
  private boolean isComplete(LogAggregationFileController format) {
    Optional<LogAggregationStatus> status =
        session
            .resourceManager
            .report(application)
            .map(ApplicationReport::getLogAggregationStatus)
            .filter(known -> known != LogAggregationStatus.DISABLED);
    if (status.isPresent()) {
      return EnumSet.of(
              LogAggregationStatus.SUCCEEDED,
              LogAggregationStatus.FAILED,
              LogAggregationStatus.TIME_OUT)
          .contains(status.get());
    }
    List<String> files =
        session
            .hadoop()
            .call("look for the logs of " + application, () -> nodeFiles(format))
            .orElse(List.of());
    return !files.isEmpty() && files.stream().noneMatch(name -> name.endsWith(".tmp"));
  }
}
