package io.howdah.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.OutcomeUnknownException;
import io.howdah.Run;
import io.howdah.RunState;
import io.howdah.UnreachableException;
import io.howdah.internal.Digests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a client of remote runs must do on a bad network, and after its JVM was killed. A module's
 * test extends this, with {@link FaultyProxy proxies} in front of its servers.
 */
public abstract class FaultContract {
  private static final int SMALL = 1 << 10;
  private static final int LARGE = 3 << 20;

  protected final Storm storm = new Storm();
  private final List<FaultyProxy> proxies = new ArrayList<>();
  @TempDir protected Path folder;

  /**
   * Work that ships its payload, logs its line, waits until its gate exists, and then ends as told.
   */
  public record Work(Path payload, boolean fails) {
    public String name() {
      return payload.getFileName().toString();
    }

    public String line() {
      return "a line from " + name();
    }

    public Path gate() {
      return Path.of(payload + ".gate");
    }

    public String text() {
      return read(payload);
    }

    /** For a shell. It notes each start of its own, for {@link #notedStarts}. */
    public String script() {
      return "echo >> '%s.starts'; echo a line from '%s'; until [ -e '%s' ]; do sleep 0.02; done; exit %d"
          .formatted(payload, name(), gate(), fails ? 1 : 0);
    }

    public int notedStarts() {
      Path notes = Path.of(payload + ".starts");
      return Files.exists(notes) ? read(notes).length() : 0;
    }

    private static String read(Path file) {
      try {
        return Files.readString(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** One client. Its class has a public constructor from a config, for a child JVM to call. */
  public interface Client extends AutoCloseable {
    /** Without an idempotency key, which would hide a second start. */
    Run submit(Work work);

    Run attach(String id);

    /** The client's other calls that wait for a server, by name. */
    Map<String, Runnable> otherCalls();

    @Override
    void close();
  }

  /** The servers' addresses, by way of the proxies. */
  protected abstract ClusterConfig config();

  protected abstract Client connect(ClusterConfig config);

  /** Aims the round's fault at the request that starts the work. */
  protected abstract void aimAtTheStart(int round);

  /** Has the next large upload stall halfway, and gives the proxy that will do it. */
  protected abstract FaultyProxy stallUpload();

  /** The ways to restart a server, which the long run takes in turn. */
  protected abstract List<Runnable> restarts();

  protected boolean losesItsRunsInARestart() {
    return false;
  }

  /** How often the work was started, by other evidence than the client's word. */
  protected abstract int starts(Work work);

  /** Asserts that the work got its payload whole, and that its output is what it should be. */
  protected abstract void assertWhole(Work work);

  /** How many faults the long run is to see. */
  protected abstract int manyFaults();

  /** A proxy that closes with the test. */
  protected final FaultyProxy proxyBefore(String address) throws IOException {
    proxies.add(FaultyProxy.before(address));
    return proxies.get(proxies.size() - 1);
  }

  /** Fits once a third of a large payload has passed. */
  protected static Predicate<String> midUpload() {
    AtomicInteger passed = new AtomicInteger();
    return chunk -> passed.addAndGet(chunk.length()) > LARGE / 3;
  }

  @AfterEach
  protected void closeProxies() throws IOException {
    for (FaultyProxy proxy : proxies) {
      proxy.close();
    }
  }

  @Test
  protected void aFewFaultsStartNothingTwiceAndLoseNothing() {
    rage(Storm.FEW, List.of());
  }

  @Test
  @Tag("soak")
  protected void manyFaultsAndRestartsStartNothingTwiceAndLoseNothing() {
    rage(manyFaults(), restarts());
  }

  private void rage(int faults, List<Runnable> restarts) {
    try (Client client = connect(config().toBuilder().set("howdah.timeout", "3s").build())) {
      List<Work> done = new ArrayList<>();
      storm.rage(
          faults,
          round -> {
            Work work = newWork(SMALL, round % 3 == 2);
            aimAtTheStart(round);
            Run run = Storm.outlast(() -> submit(client, work));
            var end = run.completion();
            done.add(work);
            if (!restarts.isEmpty() && round % 2 == 1) {
              await().atMost(RunContract.PATIENCE).until(() -> starts(work) > 0);
              storm.restart(restarts.get(round / 2 % restarts.size()));
              if (losesItsRunsInARestart()) {
                // The server may live to see its work die.
                assertThat(end.join().state()).isIn(RunState.UNKNOWN, RunState.FAILED);
                return;
              }
            }
            List<String> log = new ArrayList<>();
            run.followLogs(
                line -> {
                  log.add(line);
                  if (line.endsWith(work.line())) {
                    open(work);
                  }
                });

            assertThat(end.join().state())
                .isEqualTo(work.fails() ? RunState.FAILED : RunState.SUCCEEDED);
            assertThat(log)
                .filteredOn(line -> line.endsWith(work.line()))
                .as("in %s", log)
                .hasSize(1);
            storm.calm();
            assertWhole(work);
          });
      assertThat(done).allSatisfy(work -> assertThat(starts(work)).as(work.name()).isOne());
    }
  }

  /** As the manual says: submit again only if nothing was started. */
  private static Run submit(Client client, Work work) {
    try {
      return client.submit(work);
    } catch (OutcomeUnknownException unknown) {
      Run run = client.attach(unknown.runId());
      if (Storm.outlast(run::status).state() == RunState.UNKNOWN) {
        throw new UnreachableException("It never started.", unknown);
      }
      return run;
    }
  }

  @Test
  @Tag("soak")
  protected void aClientThatIsKilledInAnUploadAndInARunLeavesWorkThatAnotherCanFinish()
      throws Exception {
    Work work = newWork(LARGE, false);
    try (Client client = connect(config())) {
      FaultyProxy proxy = stallUpload();
      Process uploading = submitInChild(client, work);
      try {
        await().atMost(RunContract.PATIENCE).until(() -> proxy.strikes() > 0);
      } finally {
        uploading.destroyForcibly().waitFor();
      }

      Process running = submitInChild(client, work);
      String id;
      try {
        id = ChildJvm.awaitLine(running, "running ");
      } finally {
        running.destroyForcibly().waitFor();
      }

      Run run = client.attach(id);
      assertThat(run.status().state()).isEqualTo(RunState.RUNNING);
      open(work);
      run.await(RunContract.PATIENCE);
      assertThat(run.logs()).anyMatch(line -> line.endsWith(work.line()));
      assertThat(starts(work)).isOne();
      assertWhole(work);
    }
  }

  private Process submitInChild(Client like, Work work) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of(like.getClass().getName(), work.payload().toString()));
    config().asMap().forEach((key, value) -> arguments.addAll(List.of(key, value)));
    return ChildJvm.start(Submitter.class, arguments.toArray(String[]::new));
  }

  /** Arguments: the client's class, the payload, and each key and value of the config. */
  public static final class Submitter {
    private Submitter() {}

    public static void main(String[] args) throws Exception {
      ClusterConfig.Builder config = ClusterConfig.builder();
      for (int i = 2; i < args.length; i += 2) {
        config.set(args[i], args[i + 1]);
      }
      Run run =
          Class.forName(args[0])
              .asSubclass(Client.class)
              .getConstructor(ClusterConfig.class)
              .newInstance(config.build())
              .submit(new Work(Path.of(args[1]), false));
      await().atMost(RunContract.PATIENCE).until(() -> run.status().state() == RunState.RUNNING);
      System.out.println("running " + run.id());
      run.await(RunContract.PATIENCE);
    }
  }

  @Test
  protected void anInterruptEndsEachCallToASilentServer() {
    Work work = newWork(SMALL, false);
    ClusterConfig patient = config().toBuilder().set("howdah.timeout", "10m").build();
    try (Client client = connect(patient);
        Client fresh = connect(patient)) {
      Run run = client.submit(work);
      try {
        proxies.forEach(FaultyProxy::freeze);
        Interrupts.endEach(
            Map.of(
                "await",
                run::await,
                "cancel",
                run::cancel,
                "followLogs",
                () -> run.followLogs(line -> {}),
                "logs",
                () -> run.logs().forEach(line -> {}),
                "status",
                run::status,
                "submit",
                () -> client.submit(work)));
        Interrupts.endEach(fresh.otherCalls());
      } finally {
        proxies.forEach(FaultyProxy::thaw);
      }
      Storm.outlast(
          () -> {
            run.cancel();
            return run;
          });
      assertThat(run.completion()).succeedsWithin(RunContract.PATIENCE);
    }
  }

  private Work newWork(int size, boolean fails) {
    Path payload = folder.resolve("w" + Digests.random());
    byte[] bytes = new byte[size / 2];
    new Random(payload.hashCode()).nextBytes(bytes);
    write(payload, HexFormat.of().formatHex(bytes));
    return new Work(payload, fails);
  }

  private static void open(Work work) {
    write(work.gate(), "");
  }

  private static void write(Path file, String text) {
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
