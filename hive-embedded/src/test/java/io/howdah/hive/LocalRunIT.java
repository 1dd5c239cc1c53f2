package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.Run;
import io.howdah.RunState;
import io.howdah.contract.RunContract;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalRunIT extends RunContract {
  private static final String ENDLESS =
      "select reflect('java.lang.Thread', 'sleep', 600000L) from one";

  private static EmbeddedHive first;

  @BeforeAll
  static void open() {
    first = EmbeddedHive.temporary();
    first.execute(
        "create table one as select ? text; create function shout as 'com.example.hive.Shout'",
        FAILURE);
  }

  @AfterAll
  static void close() {
    first.close();
  }

  @Override
  protected Client connect() {
    EmbeddedHive hive = EmbeddedHive.open(first.config());
    return new Client() {
      @Override
      public Run succeeding() {
        return hive.submit("select '" + LOG_LINE + "', max(text) from one");
      }

      @Override
      public Run failing() {
        return hive.submit("select shout(max(text)) from one");
      }

      @Override
      public Run endless() {
        return hive.submit(ENDLESS + " order by 1");
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.empty();
      }

      @Override
      public void close() {
        hive.close();
      }
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {ENDLESS, ENDLESS + " order by 1"})
  void aTimeLimitStopsTheScriptAndTheSessionGoesOn(String endless) {
    HiveRun run =
        first.submit(
            HiveScript.builder()
                .text(endless + "; drop table one")
                .timeLimit(Duration.ofSeconds(1))
                .build());

    assertThatThrownBy(() -> run.await(PATIENCE)).hasMessageContaining("time limit of 1.0 s");
    assertThat(run.status().state()).isEqualTo(RunState.FAILED);
    assertThat(first.query(String.class, "select max(text) from one")).containsExactly(FAILURE);
  }

  @Test
  void progressRisesAndARunThatIsCancelledInTheQueueNeverBegins() {
    HiveRun running = first.submit("select 1; " + ENDLESS);
    HiveRun queued = first.submit("drop table one");
    await().atMost(PATIENCE).until(() -> running.status().progress().orElse(0) == 0.5);
    assertThat(queued.status().state()).isEqualTo(RunState.QUEUED);

    queued.cancel();
    assertThat(queued.status().state()).isEqualTo(RunState.CANCELLED);
    running.cancel();

    assertThat(first.query(String.class, "show tables")).containsExactly("one");
  }

  @Test
  void anInterruptCancelsTheStatementThatIsWaitedFor() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> first.execute(ENDLESS)).hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(first.query("select 1")).hasSize(1);
  }
}
