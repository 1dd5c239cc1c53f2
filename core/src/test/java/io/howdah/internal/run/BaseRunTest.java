package io.howdah.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.OutcomeUnknownException;
import io.howdah.ProgressListener;
import io.howdah.Run;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.UnreachableException;
import io.howdah.contract.RunContract;
import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BaseRunTest extends RunContract {
  private static final ClusterConfig CONFIG =
      ClusterConfig.builder().set("howdah.outage.limit", "1s").build();

  /** A run whose system is a supplier of states. */
  private static final class Scripted extends BaseRun {
    private volatile Supplier<RunState> system;

    Scripted(Poller poller, Supplier<RunState> system) {
      super(Digests.random(), poller);
      this.system = system;
    }

    @Override
    protected RunStatus fetch() {
      return RunStatus.builder("Script", system.get()).systemId("s1").build();
    }

    @Override
    protected Diagnosis diagnose(RunStatus status) {
      return Diagnosis.of("the script said so.", FAILURE, "edit it.");
    }

    @Override
    protected void kill() {
      system = () -> RunState.CANCELLED;
    }

    @Override
    protected LogTail tail() {
      return (line, ended) -> Stream.of(LOG_LINE).filter(unused -> ended).forEach(line);
    }
  }

  @Override
  protected Client connect() {
    Poller poller = new Poller("test", CONFIG);
    return new Client() {
      @Override
      public Run succeeding() {
        AtomicInteger polls = new AtomicInteger();
        return new Scripted(
            poller, () -> polls.incrementAndGet() < 3 ? RunState.RUNNING : RunState.SUCCEEDED);
      }

      @Override
      public Run failing() {
        return new Scripted(poller, () -> RunState.FAILED);
      }

      @Override
      public Run endless() {
        return new Scripted(poller, () -> RunState.RUNNING);
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.empty();
      }

      @Override
      public void close() {
        poller.close();
      }
    };
  }

  private static RunState down() {
    throw new UnreachableException("connection refused", null);
  }

  @Test
  void waitingOutlastsAnOutageThatStatusReports() {
    try (Poller poller = new Poller("test", CONFIG)) {
      AtomicInteger polls = new AtomicInteger();
      Run run =
          new Scripted(poller, () -> polls.incrementAndGet() < 5 ? down() : RunState.SUCCEEDED);

      assertThatThrownBy(run::status).isInstanceOf(UnreachableException.class);
      assertThat(run.await().state()).isEqualTo(RunState.SUCCEEDED);
    }
  }

  @Test
  void givesUpOnALongOutageAndCanWaitAgain() {
    try (Poller poller = new Poller("test", CONFIG)) {
      Scripted run = new Scripted(poller, BaseRunTest::down);

      assertThatThrownBy(run::await)
          .isInstanceOf(UnreachableException.class)
          .hasMessageContainingAll("howdah.outage.limit", "connection refused");
      run.system = () -> RunState.SUCCEEDED;
      assertThat(run.await().state()).isEqualTo(RunState.SUCCEEDED);
    }
  }

  @Test
  void aForgottenRunIsNoFailure() {
    try (Poller poller = new Poller("test", CONFIG)) {
      Run run = new Scripted(poller, () -> RunState.UNKNOWN);

      assertThat(catchThrowableOfType(OutcomeUnknownException.class, run::await).runId())
          .isEqualTo(run.id());
    }
  }

  @Test
  void watchesAThousandRunsOnAFewThreadsEvenIfCallbacksBlock() {
    try (Poller poller = new Poller("many", CONFIG)) {
      AtomicReference<RunState> state = new AtomicReference<>(RunState.RUNNING);
      List<Run> runs =
          Stream.<Run>generate(() -> new Scripted(poller, state::get)).limit(1000).toList();
      Run last = new Scripted(poller, state::get);
      List<CompletableFuture<RunStatus>> futures =
          runs.stream().map(run -> run.completion().thenApply(status -> last.await())).toList();

      state.set(RunState.SUCCEEDED);

      await().until(() -> futures.stream().allMatch(Future::isDone));
      assertThat(Thread.getAllStackTraces().keySet())
          .filteredOn(thread -> thread.getName().startsWith("howdah-many"))
          .hasSizeBetween(1, 7);
    }
  }

  @Test
  void drawsABarThatEndsWithTheRun() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ProgressListener bar = ProgressListener.bar(new PrintStream(screen, true, UTF_8));

    bar.onProgress(RunStatus.builder("Job", RunState.RUNNING).progress(0.5).build());
    bar.onProgress(RunStatus.builder("Job", RunState.SUCCEEDED).build());

    assertThat(screen.toString(UTF_8))
        .isEqualTo(
            "\rJob ["
                + "#".repeat(15)
                + "-".repeat(15)
                + "]  50% RUNNING\rJob ["
                + "#".repeat(30)
                + "] 100% SUCCEEDED"
                + System.lineSeparator());
  }

  @Test
  void runsThatQueueAtASilentServerGiveUpTogether() {
    try (Poller poller = new Poller("test", CONFIG)) {
      AtomicInteger polls = new AtomicInteger();
      Supplier<RunState> silent =
          () -> {
            polls.incrementAndGet();
            Threads.sleep(Duration.ofMillis(200));
            return down();
          };
      List<CompletableFuture<RunStatus>> ends =
          Stream.generate(() -> new Scripted(poller, silent).completion()).limit(1000).toList();

      assertThat(ends)
          .allSatisfy(
              end ->
                  assertThat(end)
                      .failsWithin(PATIENCE)
                      .withThrowableThat()
                      .withMessageContaining("Gave up"));
      assertThat(polls).hasValueLessThan(1000);
    }
  }
}
