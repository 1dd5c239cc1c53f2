package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.Obedient;
import io.howdah.ClusterConfig;
import io.howdah.Run;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultContract;
import io.howdah.contract.FaultyProxy;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.ipc.CallerContext;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Faults in the RPC between the client and the real NameNode and ResourceManager. */
@WithMiniCluster(MiniService.YARN)
class FaultsIT extends FaultContract {
  /** In each call of the client. A job's containers use the same proxy, and are spared. */
  private static final String CALLER = "the client under test";

  private FaultyProxy nameNode;
  private FaultyProxy resourceManager;
  private ClusterConfig direct;
  private ClusterConfig.Builder proxied;

  public static final class YarnJobs implements Client {
    private final Yarn yarn;

    public YarnJobs(ClusterConfig config) {
      CallerContext.setCurrent(new CallerContext.Builder(CALLER).build());
      yarn = Yarn.connect(config);
    }

    @Override
    public Run submit(Work work) {
      String input = output(work) + "-in";
      yarn.files().writeString(output(work) + "/part-old", "old");
      yarn.files()
          .writeString(
              input,
              String.join(
                  "\n",
                  "print " + work.line(),
                  "await " + work.gate().toUri(),
                  work.fails() ? "throw as told" : "read " + work.name()));
      return yarn.submit(
          YarnJob.builder()
              .name(work.name())
              .mapper(Obedient.class)
              .reducers(0)
              .cacheFile(work.payload())
              .set("mapreduce.map.maxattempts", "1")
              .input(input)
              .output(output(work))
              .overwrite()
              .build());
    }

    @Override
    public Run attach(String id) {
      return yarn.attach(id);
    }

    @Override
    public Map<String, Runnable> otherCalls() {
      return Map.of(
          "check", yarn::check,
          "counters", () -> yarn.attach("job_1_1").counters(),
          "list", () -> yarn.files().list("/"),
          "readLines", () -> yarn.files().readLines("/any"),
          "writeString", () -> yarn.files().writeString("/any", ""));
    }

    @Override
    public void close() {
      yarn.close();
      CallerContext.setCurrent(null);
    }
  }

  @BeforeEach
  void interpose(ClusterConfig cluster) throws IOException {
    direct = cluster;
    nameNode =
        proxyBefore(cluster.get("howdah.hdfs").orElseThrow())
            .only(request -> request.contains(CALLER));
    resourceManager = proxyBefore(cluster.get("howdah.yarn").orElseThrow());
    storm.at(nameNode, 5, 70).at(resourceManager, 3, 20);
    // The DataNode has no proxy, and on a slow machine may need more than the tests' timeout.
    proxied =
        cluster.toBuilder()
            .hdfs("hdfs://localhost:" + nameNode.port())
            .yarn("localhost:" + resourceManager.port())
            .set("dfs.client.socket-timeout", "60000")
            .set("dfs.datanode.socket.write.timeout", "60000");
  }

  private static String output(Work work) {
    return "/faults/" + work.name();
  }

  /** Each round is a real job, so even the short run is long. */
  @Test
  @Tag("soak")
  @Override
  protected void aFewFaultsStartNothingTwiceAndLoseNothing() {
    super.aFewFaultsStartNothingTwiceAndLoseNothing();
  }

  @Override
  protected ClusterConfig config() {
    return proxied.build();
  }

  @Override
  protected Client connect(ClusterConfig config) {
    return new YarnJobs(config);
  }

  @Override
  protected void aimAtTheStart(int round) {
    Fault fault = Fault.OF_TCP.get((round + 1) % Fault.OF_TCP.size());
    resourceManager.aim(fault, "submitApplication");
    // Also at the rename that publishes the output.
    nameNode.aim(
        fault,
        request ->
            request.contains(CALLER) && request.matches("(?s).*rename2.*/_howdah-\\w+/new.*"));
  }

  @Override
  protected FaultyProxy stallUpload() {
    proxied.set("dfs.blocksize", "1048576");
    AtomicInteger blocks = new AtomicInteger();
    nameNode.aim(
        Fault.STALLED_REQUEST,
        request ->
            request.matches("(?s).*addBlock.*/uploads/\\w+/\\w+/w\\p{XDigit}{8}.*")
                && blocks.incrementAndGet() == 2);
    return nameNode;
  }

  @Override
  protected List<Runnable> restarts() {
    return List.of();
  }

  @Override
  protected int starts(Work work) {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(Configurations.from(direct));
      yarn.start();
      return (int)
          yarn.getApplications().stream()
              .filter(application -> application.getName().equals(work.name()))
              .count();
    } catch (IOException | YarnException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  protected void assertWhole(Work work) {
    try (ClusterFiles files = ClusterFiles.connect(direct)) {
      List<String> lines = files.readLines(output(work));
      if (work.fails()) {
        assertThat(lines).containsExactly("old");
      } else {
        assertThat(lines.size()).isEqualTo(3);
        assertThat(lines.get(2).equals("read " + work.name() + "\t" + work.text()))
            .as("the job read its whole payload")
            .isTrue();
      }
    }
  }

  @Override
  protected int manyFaults() {
    return 45;
  }
}
