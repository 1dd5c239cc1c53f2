package io.howdah.yarn.internal;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat;
import org.apache.hadoop.yarn.logaggregation.ContainerLogFileInfo;
import org.apache.hadoop.yarn.logaggregation.ContainerLogMeta;
import org.apache.hadoop.yarn.logaggregation.ContainerLogsRequest;
import org.apache.hadoop.yarn.logaggregation.LogAggregationUtils;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.tfile.LogAggregationTFileController;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files in which the nodes have left one application's logs. Hadoop's {@code
 * readAggregatedLogs} passes over whatever it fails to read, so TFiles are read one by one, and
 * what it prints of other formats is compared with their index.
 */
record NodeFiles(LogAggregationFileController format, Configuration conf, List<Path> files) {
  private static final Logger LOG = LoggerFactory.getLogger(NodeFiles.class);

  /** Whether there were any logs, and the nodes of which some could not be read. */
  record Outcome(boolean found, Set<String> broken) {
    static final Outcome NONE = new Outcome(false, Set.of());
  }

  boolean areAllInPlace() {
    return !files.isEmpty() && files.stream().noneMatch(NodeFiles::isOnItsWay);
  }

  Outcome read(ContainerLogsRequest request, LogPositions.Reader reader) throws IOException {
    List<Path> delivered = files.stream().filter(file -> !isOnItsWay(file)).toList();
    if (delivered.isEmpty()) {
      return Outcome.NONE;
    }
    return format instanceof LogAggregationTFileController
            && delivered.stream().noneMatch(file -> file.getName().endsWith(".har"))
        ? readTFiles(delivered, reader)
        : readPrinted(request, reader);
  }

  private static boolean isOnItsWay(Path file) {
    return file.getName().endsWith(LogAggregationUtils.TMP_FILE_SUFFIX);
  }

  private Outcome readTFiles(List<Path> delivered, LogPositions.Reader reader) {
    boolean found = false;
    Set<String> broken = new TreeSet<>();
    for (Path file : delivered) {
      try (var containers = new AggregatedLogFormat.LogReader(conf, file)) {
        var container = new AggregatedLogFormat.LogKey();
        for (var logs = containers.next(container);
            logs != null;
            logs = containers.next(container)) {
          found = true;
          if (!readContainer(container.toString(), logs, reader)) {
            broken.add(file.getName());
          }
        }
      } catch (IOException | NumberFormatException e) {
        LOG.debug("{} could not be read to its end", file, e);
        broken.add(file.getName());
      }
    }
    return new Outcome(found, broken);
  }

  /** Says whether each file was as long as the node had announced. */
  private static boolean readContainer(
      String container, DataInputStream logs, LogPositions.Reader reader) throws IOException {
    while (true) {
      String file;
      try {
        file = logs.readUTF();
      } catch (EOFException noMore) {
        return true;
      }
      if (!reader.read(new LogHeader(container, file, Long.parseLong(logs.readUTF())), 0, logs)) {
        return false;
      }
    }
  }

  private Outcome readPrinted(ContainerLogsRequest request, LogPositions.Reader reader)
      throws IOException {
    boolean found = format.readAggregatedLogs(request, new Printout(reader));
    Set<String> unlisted = new TreeSet<>();
    files.stream()
        .map(Path::getName)
        .filter(name -> name.matches(".*_\\d+"))
        .forEach(unlisted::add);
    Set<String> broken = new TreeSet<>();
    for (ContainerLogMeta container : format.readAggregatedLogsMeta(request)) {
      String node = LogAggregationUtils.getNodeString(container.getNodeId());
      unlisted.removeIf(name -> name.equals(node) || name.startsWith(node + "_"));
      for (ContainerLogFileInfo file : container.getContainerLogMeta()) {
        if (LogPositions.isWanted(file.getFileName())
            && reader.position(container.getContainerId(), file.getFileName())
                < Long.parseLong(file.getFileSize())) {
          broken.add(node);
        }
      }
    }
    broken.addAll(unlisted);
    return new Outcome(found, broken);
  }

  /** LogToolUtils writes each header at once, and flushes when a file ends or breaks off. */
  private static final class Printout extends OutputStream {
    private final LogPositions.Reader reader;
    private LogPositions.Reader.@Nullable Pass file;

    Printout(LogPositions.Reader reader) {
      this.reader = reader;
    }

    @Override
    public void write(int one) throws IOException {
      write(new byte[] {(byte) one});
    }

    @Override
    public void write(byte[] bytes, int from, int size) throws IOException {
      if (file != null) {
        file.write(bytes, from, size);
      } else {
        file =
            LogHeader.next(new ByteArrayInputStream(bytes, from, size))
                .map(header -> reader.open(header, 0))
                .orElse(null);
      }
    }

    @Override
    public void flush() {
      Optional.ofNullable(file).ifPresent(LogPositions.Reader.Pass::finish);
      file = null;
    }
  }
}
