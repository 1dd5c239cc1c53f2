package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.hadoop.internal.InProcess;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerContext;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs that a NodeManager's own code has written to HDFS, for a job that YARN has forgotten. */
class AggregatedLogsIT extends OnMiniYarn {
  private static final ApplicationId APPLICATION = ApplicationId.newInstance(1, 7);
  private static final List<String> PRINTED =
      IntStream.range(0, 30_000).mapToObj(i -> "订单 " + i).toList();

  @TempDir Path nodesLogs;

  @ParameterizedTest
  @ValueSource(strings = {"TFile", "IFile"})
  void givesAllLinesAsTheCallerAndMarksAFileThatBreaksOff(String format) throws Exception {
    try (Yarn client =
        Yarn.connect(
            cluster.toBuilder()
                .user("reader")
                .set("yarn.log-aggregation.file-formats", format)
                .set(
                    "yarn.log-aggregation.file-controller.IFile.class",
                    "org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController")
                .set("yarn.nodemanager.log-aggregation.compression-type", "gz")
                .build())) {
      String file = client.call(() -> aggregate(client));
      YarnRun run = client.attach("job_1_0007");
      List<String> expected = PRINTED.stream().map("[01_000002 stdout] "::concat).toList();
      List<String> followed = new ArrayList<>();
      List<String> users = new ArrayList<>();

      run.followLogs(
          line -> {
            if (followed.isEmpty()) {
              users.add(currentUser());
            }
            followed.add(line);
          });

      assertThat(followed).isEqualTo(expected);
      assertThat(users).containsExactly(currentUser());
      assertThat(run.logs().toList()).isEqualTo(expected);

      try (InputStream in = client.files().open(file)) {
        byte[] bytes = in.readAllBytes();
        Arrays.fill(bytes, bytes.length / 2, bytes.length * 3 / 4, (byte) 0xff);
        client.files().write(file, new ByteArrayInputStream(bytes));
      }

      assertThat(run.logs().toList())
          .containsOnlyOnce(expected.get(0))
          .doesNotContain(expected.get(expected.size() - 1))
          .contains(
              "[howdah: gap in the log: HDFS has logs from node_8041 that could not be read to their end]");
    }
  }

  private static String currentUser() {
    try {
      return UserGroupInformation.getCurrentUser().getUserName();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private String aggregate(Yarn client) throws Exception {
    ContainerId container =
        ContainerId.newContainerId(ApplicationAttemptId.newInstance(APPLICATION, 1), 2);
    Path folder = Files.createDirectories(nodesLogs.resolve(APPLICATION + "/" + container));
    Files.writeString(folder.resolve("launch_container.sh"), "export SECRET=1\n");
    Files.writeString(folder.resolve("stderr"), "");
    Files.writeString(folder.resolve("stdout"), String.join("\n", PRINTED));

    // The writer's SecureIOUtils keeps the first local file system for good, also for local jobs.
    Configuration local = client.newConfiguration();
    InProcess.QUICK_LOCAL_FILES.forEach(local::set);
    FileSystem.getLocal(local);

    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    NodeId node = NodeId.newInstance("node", 8041);
    LogAggregationFileController format =
        new LogAggregationFileControllerFactory(client.newConfiguration())
            .getFileControllerForWrite();
    var file = format.getRemoteNodeLogFileForApp(APPLICATION, user.getUserName(), node);
    client.files().createDirectories(file.getParent().toString());
    var context =
        new LogAggregationFileControllerContext(
            file, file.suffix(".tmp"), false, 0, APPLICATION, Map.of(), node, user);
    format.initializeWriter(context);
    format.write(
        new AggregatedLogFormat.LogKey(container),
        new AggregatedLogFormat.LogValue(
            List.of(nodesLogs.toString()), container, user.getUserName()));
    context.setUploadedLogsInThisCycle(true);
    format.postWrite(context);
    format.closeWriter();
    return file.toString();
  }
}
