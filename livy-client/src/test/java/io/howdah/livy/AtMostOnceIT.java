package io.howdah.livy;

import static io.howdah.livy.ScriptedSpark.FOREVER;
import static io.howdah.livy.ScriptedSpark.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.OutcomeUnknownException;
import io.howdah.RunState;
import io.howdah.contract.ChildJvm;
import io.howdah.internal.Threads;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AtMostOnceIT extends OnScriptedSpark {
  @Test
  void fiftySubmitsWhoseRepliesAreDroppedStartFiftyBatches() throws IOException {
    gateway.on(
        call ->
            (call.isPost()
                    ? (Gateway.Rule) Gateway.Call::forward
                    : (Gateway.Rule) Gateway.Call::pass)
                .handle(call));
    try (Livy behind = gateway.connect()) {
      List<LivyRun> runs =
          IntStream.range(0, 50)
              .mapToObj(i -> behind.submit(script("echo job " + i).name("ETL").build()))
              .toList();

      for (int i = 0; i < 50; i++) {
        runs.get(i).await(PATIENCE);
        assertThat(runs.get(i).logs()).containsExactly("job " + i);
      }
    }
    assertThat(spark.calls()).hasSize(50);
    assertThat(spark.held()).hasSize(50);
  }

  @ParameterizedTest
  @CsvSource({
    "502,true",
    "504,true",
    "500,true",
    "502,false",
    "503,false",
    "504,false",
    "429,false"
  })
  void aProxysErrorStartsOneBatchWhetherLivyGotTheRequestOrNot(int status, boolean forwarded)
      throws IOException {
    // An earlier batch shows that Livy has not restarted, however slow this machine is.
    livy.submit(script("true").build()).await(PATIENCE);
    gateway.onFirstPost(
        call -> {
          if (forwarded) {
            call.forward();
          }
          call.answer(status, "<html><body><h1>Bad Gateway</h1></body></html>");
        });
    try (Livy behind = gateway.connect()) {
      behind.submit(script("true").name("naïve; 100% a/b?").build()).await(PATIENCE);
    }
    assertThat(spark.calls()).hasSize(2);
  }

  @Test
  void aReplyThatIsCutInHalfStartsOneBatch() throws IOException {
    try (Livy behind = gateway.connect()) {
      gateway.onFirstPost(call -> call.answerHalf(201, call.forward().body()));
      behind.submit(script("true").build()).await(PATIENCE);
      gateway.onFirstPost(call -> call.answer(201, call.forward().body().substring(0, 40)));
      behind.submit(script("true").build()).await(PATIENCE);
    }
    assertThat(spark.calls()).hasSize(2);
  }

  @Test
  void aRequestThatArrivesAfterItsRepetitionStartsNothing() throws Exception {
    CompletableFuture<Gateway.Call> delayed = new CompletableFuture<>();
    gateway.onFirstPost(
        call -> {
          delayed.complete(call);
          call.answer(504, "");
        });
    try (Livy behind = gateway.connect()) {
      livy.submit(script("true").build()).await(PATIENCE);
      behind.submit(script("true").build()).await(PATIENCE);
    }

    assertThat(delayed.get().forward().body()).contains("Duplicate session name");
    assertThat(spark.calls()).hasSize(2);
  }

  @Test
  void aLostReplyThatCannotBeSettledGivesAnIdToAttachTo() throws IOException {
    gateway.onFirstPost(
        call -> {
          gateway.on(later -> later.answer(503, "down for maintenance"));
          call.forward();
        });
    OutcomeUnknownException unknown;
    try (Livy behind = gateway.connect("1s")) {
      unknown =
          catchThrowableOfType(
              OutcomeUnknownException.class,
              () -> behind.submit(script("echo found").name("ETL").build()));
    }

    assertThat(unknown)
        .hasMessageContaining("may or may not have started")
        .hasMessageContaining(unknown.runId());
    LivyRun run = livy.attach(unknown.runId());
    run.await(PATIENCE);
    assertThat(run.logs()).containsExactly("found");
    assertThat(run.name()).hasValue("ETL");
    assertThat(spark.calls()).hasSize(1);
  }

  @Test
  void doesNotPostAgainToALivyThatMayHaveRestarted() throws IOException {
    livy.submit(script("true").build()).await(PATIENCE);
    gateway.onFirstPost(
        call -> {
          call.forward();
          await().until(() -> spark.calls().size() == 2);
          spark.held().forEach(batch -> spark.drop(batch.get("id")));
          call.stall();
        });

    try (Livy behind = gateway.connect("2s")) {
      assertThatThrownBy(() -> behind.submit(script("true").build()))
          .isInstanceOf(OutcomeUnknownException.class);
    }
    assertThat(gateway.requests).containsOnlyOnce("POST /batches");
    assertThat(spark.calls()).hasSize(2);
  }

  @Test
  void anInterruptEndsASubmitWithAnIdToAttachTo() {
    Thread caller = Thread.currentThread();
    gateway.onFirstPost(
        call -> {
          call.forward();
          caller.interrupt();
          call.stall();
        });
    try (Livy behind = gateway.connect("10m")) {
      OutcomeUnknownException unknown =
          catchThrowableOfType(
              OutcomeUnknownException.class, () -> behind.submit(script("true").build()));

      assertThat(Thread.interrupted()).isTrue();
      assertThat(livy.attach(unknown.runId()).await(PATIENCE).state())
          .isEqualTo(RunState.SUCCEEDED);
    }
  }

  @Test
  void twoRunsOfOneNameEachGetTheirOwnBatch() {
    LivyRun first = livy.submit(script("echo first").name("ETL").build());
    LivyRun second = livy.submit(script("echo second").name("ETL").build());

    assertThat(first.await(PATIENCE).systemId()).isNotEqualTo(second.await(PATIENCE).systemId());
    assertThat(first.logs()).containsExactly("first");
    assertThat(second.logs()).containsExactly("second");
    assertThat(livy.batches(BatchFilter.all().name("ETL")))
        .extracting(LivyRun::id)
        .containsExactly(first.id(), second.id());
  }

  @Test
  void aKeyGivesTheFirstRunToAnotherProcess() throws Exception {
    LivyRun first =
        livy.submit(
            script("true").name("before the crash").idempotencyKey("etl-2027-01-02").build());

    Process other =
        ChildJvm.start(SubmitWithKey.class, spark.config.get("howdah.livy").orElseThrow());

    assertThat(ChildJvm.output(other)).contains("id=" + first.id());
    first.await(PATIENCE);
    assertThat(spark.calls()).hasSize(1);
  }

  public static final class SubmitWithKey {
    private SubmitWithKey() {}

    public static void main(String[] args) {
      try (Livy livy = Livy.connect(ClusterConfig.builder().user("tester").livy(args[0]).build())) {
        System.out.println(
            "id="
                + livy.submit(
                        script("true").name("after it").idempotencyKey("etl-2027-01-02").build())
                    .id());
      }
    }
  }

  @Test
  void callersWhoRaceWithOneKeyShareOneBatch() throws IOException {
    CountDownLatch allPosting = new CountDownLatch(8);
    gateway.on(
        call -> {
          if (call.isPost()) {
            allPosting.countDown();
            allPosting.await();
          }
          call.pass();
        });

    List<String> ids =
        Threads.map(
            "race",
            8,
            IntStream.range(0, 8).boxed().toList(),
            i -> {
              try (Livy own = gateway.connect()) {
                return own.submit(script("true").idempotencyKey("once").build()).id();
              }
            });

    assertThat(Set.copyOf(ids)).hasSize(1);
    livy.attach(ids.get(0)).await(PATIENCE);
    assertThat(spark.calls()).hasSize(1);
  }

  @Test
  void aKeyIsEachUsersOwn() {
    LivyBatch batch = script("true").idempotencyKey("daily").build();
    try (Livy bobs = Livy.connect(spark.config.toBuilder().user("bob").build())) {
      assertThat(bobs.submit(batch).id()).isNotEqualTo(livy.submit(batch).id());
    }
  }

  @Test
  void aRefusalNamesTheWhitelistAndLeavesNoGhost() {
    LivyBatch.Builder batch = script("true").idempotencyKey("daily");

    assertThatThrownBy(() -> livy.submit(batch.file("file:///opt/my jobs/etl.jar").build()))
        .hasMessageContainingAll(
            "/opt/my jobs/etl.jar", "livy.file.local-dir-whitelist", "livy.conf");

    assertThat(spark.held()).isEmpty();
    assertThat(livy.submit(batch.file("local:/etl.jar").build()).await(PATIENCE).state())
        .isEqualTo(RunState.SUCCEEDED);
  }

  @Test
  void aRefusalWhoseReplyIsLostIsStillReported() {
    gateway.onFirstPost(Gateway.Call::forward);
    try (Livy behind = gateway.connect()) {
      assertThatThrownBy(
              () ->
                  behind.submit(script("true").conf("spark.yarn.jars", "hdfs:///spark/*").build()))
          .isExactlyInstanceOf(HowdahException.class)
          .hasMessageContainingAll("spark.yarn.jars", "spark-blacklist.conf");
    }
    assertThat(spark.held()).isEmpty();
  }

  @Test
  void aFullServerNamesItsLimit() {
    for (int i = 0; i < ScriptedSpark.MOST_RUNNING; i++) {
      livy.submit(script(FOREVER).build());
    }

    // Livy counts a process a moment after it has answered.
    await()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> livy.submit(script("true").build()))
                    .hasMessageContaining("livy.server.session.max-creation"));
  }

  @Test
  void killsABatchWhoseProxyUserLivyIgnores() {
    assertThatThrownBy(() -> livy.as("alice").submit(script(FOREVER).build()))
        .hasMessageContainingAll("as alice", "It was killed", "livy.impersonation.enabled");

    assertThat(spark.held()).isEmpty();
  }

  @Test
  void aKeyIsFreeOnceItsRunIsDeletedAndTheOldHandleKeepsToTheOldRun() {
    LivyRun old = livy.submit(script("echo old").idempotencyKey("daily").build());
    old.await(PATIENCE);
    old.delete();

    LivyRun fresh = livy.submit(script("echo fresh").idempotencyKey("daily").build());
    fresh.await(PATIENCE);
    old.delete();

    assertThat(old.logs()).containsExactly("old");
    assertThat(fresh.logs()).containsExactly("fresh");
    assertThat(livy.attach(old.id()).status().state()).isEqualTo(RunState.UNKNOWN);
  }

  @Test
  void saysSoIfAProxyDropsTheCsrfHeader() {
    gateway.on(
        call -> {
          call.headers.remove("X-Requested-By");
          call.pass();
        });
    try (Livy behind = gateway.connect()) {
      assertThatThrownBy(() -> behind.submit(script("true").build()))
          .hasMessageContaining("X-Requested-By did not reach Livy");
    }
  }
}
