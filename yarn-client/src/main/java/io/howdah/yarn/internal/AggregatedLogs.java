package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
  private static final int READS = 3;
  private static final String HEADER = "Container: ";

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
      Set<String> skipped = new TreeSet<>();
      boolean found = false;
      // The readers pass over a node's file that they fail to open, and only log that.
      for (int i = 0; i < READS && (i == 0 || !skipped.isEmpty()); i++) {
        found =
            session
                .hadoop()
                .call("read the logs of " + application, () -> copy(format.get(), copy, skipped));
      }
      try (InputStream in = new BufferedInputStream(Files.newInputStream(copy), 1 << 16)) {
        reader.readWithHeaders(in, Long.MAX_VALUE);
      }
      if (!skipped.isEmpty()) {
        gap.accept("HDFS has logs from " + String.join(", ", skipped) + " that could not be read");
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

  /** Leaves in the set the nodes whose files gave nothing. */
  private boolean copy(LogAggregationFileController format, Path file, Set<String> skipped)
      throws IOException {
    skipped.clear();
    nodeFiles(format).orElse(List.of()).stream()
        .filter(name -> name.matches(".*_\\d+"))
        .forEach(skipped::add);
    ContainerLogsRequest request = new ContainerLogsRequest();
    request.setAppId(application);
    request.setAppOwner(owner);
    request.setBytes(Long.MAX_VALUE);
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(file), 1 << 16) {
          /** LogToolUtils writes each header at once. Its first line ends with the file's name. */
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
            String start = new String(bytes, offset, Math.min(length, 400), UTF_8);
            if (start.startsWith(HEADER)) {
              skipped.remove(start.replaceFirst("(?s).*? on (\\S+).*", "$1"));
            }
            super.write(bytes, offset, length);
          }
        }) {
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
   * none. One that took over after the application's end says NOT_START for ever.
   */
  private boolean isComplete(LogAggregationFileController format) {
    Optional<LogAggregationStatus> status =
        session
            .resourceManager
            .report(application)
            .filter(
                report ->
                    report.getLogAggregationStatus() != LogAggregationStatus.NOT_START
                        || Instant.ofEpochMilli(report.getFinishTime())
                            .plus(REPORTED_BY)
                            .isAfter(Instant.now()))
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
