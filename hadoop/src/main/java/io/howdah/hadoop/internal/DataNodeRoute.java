package io.howdah.hadoop.internal;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DFSOutputStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses whether to reach DataNodes by their addresses or by their host names. Behind NAT, as in
 * Docker or a cloud, they report addresses that only the cluster can use.
 */
public final class DataNodeRoute {
  private static final String BY_NAME = "dfs.client.use.datanode.hostname";
  private static final Logger LOG = LoggerFactory.getLogger(DataNodeRoute.class);
  private static final int CONNECT_MILLIS = 1500;
  private static final Duration MEMORY = Duration.ofMinutes(5);
  private static final int SAMPLE = 3;
  private static final int MAX_CHECKED = 64;

  /** What worked lately for each file system, so that short-lived clients do not each ask. */
  private static final Map<URI, Route> KNOWN = new ConcurrentHashMap<>();

  private record Route(boolean byName, Instant until) {}

  private DataNodeRoute() {}

  /**
   * Switches to host names if only those work. To be called as the user, before any file system is
   * cached.
   */
  static void choose(Configuration conf) throws IOException {
    if (Configurations.isChosen(conf, BY_NAME)
        || !"hdfs".equals(FileSystem.getDefaultUri(conf).getScheme())) {
      return;
    }
    URI uri = FileSystem.getDefaultUri(conf);
    KNOWN.values().removeIf(route -> route.until().isBefore(Instant.now()));
    if (!KNOWN.containsKey(uri)) {
      try (FileSystem files = FileSystem.newInstance(conf)) {
        List<DatanodeInfo> sample = find(files).stream().limit(SAMPLE).toList();
        Stream.of(false, true)
            .filter(byName -> anyAnswers(sample, byName))
            .findFirst()
            .ifPresent(byName -> KNOWN.put(uri, new Route(byName, Instant.now().plus(MEMORY))));
      }
    }
    if (Optional.ofNullable(KNOWN.get(uri)).filter(Route::byName).isPresent()) {
      LOG.info(
          "The DataNodes' addresses cannot be reached from here, but their names can, so {} is on",
          BY_NAME);
      conf.set(BY_NAME, "true", Configurations.CLIENT);
    }
  }

  /** Tries each DataNode as the client would, and says what it saw. */
  public static String check(Hadoop hadoop) {
    List<DatanodeInfo> nodes =
        hadoop.onFile("list the DataNodes of", "/", (files, root) -> find(files)).stream()
            .limit(MAX_CHECKED)
            .toList();
    boolean byName = hadoop.newConfiguration().getBoolean(BY_NAME, false);
    List<String> silent =
        Threads.map(
                "probe",
                MAX_CHECKED,
                nodes,
                node ->
                    answers(node, byName)
                        ? ""
                        : node.getXferAddr(false) + " (" + node.getHostName() + ")")
            .stream()
            .filter(address -> !address.isEmpty())
            .toList();
    if (!silent.isEmpty()) {
      throw new HowdahException(
          Diagnosis.of(
                  silent.size() + " of " + nodes.size() + " DataNodes cannot be reached from here.",
                  String.join(", ", silent),
                  "open their port to this machine. Behind NAT, make their names resolve here to addresses that work.")
              .toString());
    }
    return nodes.isEmpty()
        ? "the NameNode names none"
        : nodes.size() + " reached by " + (byName ? "name" : "address");
  }

  private static List<DatanodeInfo> find(FileSystem files) throws IOException {
    if (!(files instanceof DistributedFileSystem hdfs)) {
      return List.of();
    }
    try {
      return List.of(hdfs.getDataNodeStats(HdfsConstants.DatanodeReportType.LIVE));
    } catch (RemoteException onlyForTheSuperuser) {
      return placementOfOneBlock(hdfs);
    }
  }

  /** Anyone who may write a file is told where its block would go. */
  private static List<DatanodeInfo> placementOfOneBlock(DistributedFileSystem hdfs)
      throws IOException {
    Path probe = new Path("/tmp/.howdah-probe-" + Digests.random());
    try {
      try (var out = hdfs.create(probe)) {
        long file = ((DFSOutputStream) out.getWrappedStream()).getFileId();
        var client = hdfs.getClient();
        var block =
            client
                .getNamenode()
                .addBlock(probe.toString(), client.getClientName(), null, null, file, null, null);
        client
            .getNamenode()
            .abandonBlock(block.getBlock(), file, probe.toString(), client.getClientName());
        return List.of(block.getLocations());
      } finally {
        hdfs.delete(probe, false);
      }
    } catch (RemoteException | AccessControlException refused) {
      LOG.debug("The DataNodes could not be listed", refused);
      return List.of();
    }
  }

  private static boolean anyAnswers(List<DatanodeInfo> nodes, boolean byName) {
    return Threads.map("probe", SAMPLE, nodes, node -> answers(node, byName)).contains(true);
  }

  private static boolean answers(DatanodeInfo node, boolean byName) {
    try (Socket socket = new Socket()) {
      socket.connect(NetUtils.createSocketAddr(node.getXferAddr(byName)), CONNECT_MILLIS);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
