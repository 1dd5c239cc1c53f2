package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.flow;
import static io.howdah.azkaban.Fixtures.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.Run;
import io.howdah.contract.Fault;
import io.howdah.contract.FaultContract;
import io.howdah.contract.FaultyProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class BadNetworkTest extends FaultContract {
  private final Front front = new Front();
  private FaultyProxy proxy;

  public static final class AzkabanClient implements Client {
    private final Azkaban azkaban;

    public AzkabanClient(ClusterConfig config) {
      azkaban = Azkaban.connect(config);
    }

    @Override
    public Run submit(Work work) {
      FlowJob job = shell("a", "cp payload '" + work.payload() + ".copy'; " + work.script());
      azkaban.upload(
          AzkabanProject.of(work.name(), flow("f", job)).toBuilder()
              .resource("payload", work.payload())
              .build());
      return azkaban.submit(work.name(), "f");
    }

    @Override
    public Run attach(String id) {
      return azkaban.attach(id);
    }

    @Override
    public Map<String, Runnable> otherCalls() {
      return Map.of(
          "check",
          azkaban::check,
          "execution",
          () -> azkaban.execution(1),
          "flows",
          () -> azkaban.flows("p"),
          "schedules",
          () -> azkaban.schedules("p"));
    }

    @Override
    public void close() {
      azkaban.close();
    }
  }

  @BeforeEach
  void interpose() throws IOException {
    proxy = proxyBefore(front.config().get("howdah.azkaban").orElseThrow());
    storm.at(proxy, 5, 8);
  }

  @AfterEach
  void close() {
    front.close();
  }

  @Override
  protected ClusterConfig config() {
    return front.config().toBuilder().azkaban("http://127.0.0.1:" + proxy.port()).build();
  }

  @Override
  protected Client connect(ClusterConfig config) {
    return new AzkabanClient(config);
  }

  @Override
  protected void aimAtTheStart(int round) {
    proxy.aim(proxy.kinds().get((round + 1) % proxy.kinds().size()), "POST /executor");
  }

  @Override
  protected FaultyProxy stallUpload() {
    proxy.aim(Fault.STALLED_REQUEST, midUpload());
    return proxy;
  }

  /** What a client sees of a web server's restart: its connections and its session are gone. */
  @Override
  protected List<Runnable> restarts() {
    return List.of(
        () -> {
          proxy.down(true);
          front.expireBefore("fetchexecflow");
          proxy.down(false);
        });
  }

  @Override
  protected int starts(Work work) {
    return work.notedStarts();
  }

  @Override
  protected void assertWhole(Work work) {
    assertThat(Path.of(work.payload() + ".copy")).hasSameBinaryContentAs(work.payload());
  }

  @Override
  protected int manyFaults() {
    return 40;
  }
}
