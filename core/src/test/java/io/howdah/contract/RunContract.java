package io.howdah.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.howdah.HowdahException;
import io.howdah.Run;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.RunTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What every module's {@link Run} must do. A module's test extends this with real runs. */
public abstract class RunContract {
  protected static final Duration PATIENCE = Duration.ofMinutes(2);
  protected static final String LOG_LINE = "a line from the contract";
  protected static final String FAILURE = "the contract asked for this failure";

  /** One client of the system under test. */
  public interface Client extends AutoCloseable {
    /** Submits work that succeeds, and whose logs hold {@link #LOG_LINE}. */
    Run succeeding();

    /** Submits work that fails with {@link #FAILURE} in its error. */
    Run failing();

    /** Submits work that goes on until it is cancelled. */
    Run endless();

    /** Finds a run by its id; empty for a system whose runs live and die with their client. */
    Optional<Run> attach(String id);

    @Override
    void close();
  }

  protected abstract Client connect();

  @Test
  protected void aRunThatSucceedsSaysSoInEveryWay() {
    try (Client client = connect();
        Client other = connect()) {
      List<RunStatus> heard = new CopyOnWriteArrayList<>();
      List<String> followed = new ArrayList<>();
      Run run = client.succeeding().onProgress(heard::add);
      CompletableFuture<RunStatus> completion = run.completion();

      run.followLogs(followed::add);

      RunStatus status = run.await(PATIENCE);
      assertThat(status.state()).isEqualTo(RunState.SUCCEEDED);
      assertThat(status.progress()).hasValue(1);
      assertThat(completion).succeedsWithin(PATIENCE).isEqualTo(status);
      assertThat(heard).last().isEqualTo(status);
      assertThat(heard).filteredOn(each -> each.state().isFinal()).hasSize(1);
      assertThat(followed).anyMatch(line -> line.contains(LOG_LINE));
      assertThat(run.logs()).anyMatch(line -> line.contains(LOG_LINE));
      run.cancel();
      assertThat(run.status()).isEqualTo(status);
      other
          .attach(run.id())
          .ifPresent(
              again -> {
                assertThat(again.id()).isEqualTo(run.id());
                assertThat(again.await(PATIENCE).systemId()).isEqualTo(status.systemId());
              });
    }
  }

  @Test
  protected void aRunThatFailsNamesItsCause() {
    try (Client client = connect()) {
      Run run = client.failing();

      assertThat(run.completion())
          .succeedsWithin(PATIENCE)
          .extracting(RunStatus::state)
          .isEqualTo(RunState.FAILED);
      RunFailedException failure = catchThrowableOfType(RunFailedException.class, run::await);
      assertThat(failure).hasMessageContaining(FAILURE);
      assertThat(failure.diagnosis().cause()).isNotBlank();
      assertThat(failure.diagnosis().fix()).isNotBlank();
    }
  }

  @Test
  protected void aRunOutlastsATimeoutAndAnInterruptButNotACancel() {
    try (Client client = connect()) {
      Run run = client.endless();
      await().atMost(PATIENCE).until(() -> run.status().state() == RunState.RUNNING);

      assertThatThrownBy(() -> run.await(Duration.ofMillis(200)))
          .isInstanceOf(RunTimeoutException.class)
          .hasMessageContaining("goes on");
      Thread.currentThread().interrupt();
      assertThatThrownBy(run::await)
          .isInstanceOf(HowdahException.class)
          .hasMessageContaining("interrupted");
      assertThat(Thread.interrupted()).isTrue();
      Interrupts.endEach(
          Map.of("await", run::await, "followLogs", () -> run.followLogs(line -> {})));
      assertThat(run.status().state()).isEqualTo(RunState.RUNNING);

      run.cancel();
      assertThatThrownBy(() -> run.await(PATIENCE))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("was cancelled");
      assertThat(run.status().state()).isEqualTo(RunState.CANCELLED);
    }
  }

  @Test
  protected void closingTheClientFailsItsFuturesAndLeavesRemoteWorkAlone() {
    Set<Thread> before = howdahThreads();
    Run run;
    CompletableFuture<RunStatus> completion;
    try (Client client = connect()) {
      run = client.endless();
      completion = run.completion();
    }

    assertThat(completion)
        .failsWithin(Duration.ofSeconds(5))
        .withThrowableThat()
        .withMessageContaining("closed");
    await().untilAsserted(() -> assertThat(before).containsAll(howdahThreads()));
    try (Client other = connect()) {
      other
          .attach(run.id())
          .ifPresent(
              again -> {
                assertThat(again.status().state()).isIn(RunState.QUEUED, RunState.RUNNING);
                again.cancel();
                assertThat(again.completion())
                    .succeedsWithin(PATIENCE)
                    .extracting(RunStatus::state)
                    .isEqualTo(RunState.CANCELLED);
              });
    }
  }

  private static Set<Thread> howdahThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("howdah-"))
        .collect(Collectors.toSet());
  }
}
