package io.howdah.livy;

import static io.howdah.livy.ScriptedSpark.FOREVER;
import static io.howdah.livy.ScriptedSpark.script;
import static io.howdah.livy.ScriptedSpark.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.howdah.OutcomeUnknownException;
import io.howdah.Run;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchingIT extends OnScriptedSpark {
  private static final String SUBMITTED =
      "echo 'INFO ClientEndpoint: Driver successfully submitted as driver-20270102-0007'; ";

  @TempDir Path dir;

  @Test
  void followsAThousandLinesThroughARingOfTwoHundred() {
    // Each hundred lines wait until the hundred before have been read.
    LivyRun run =
        livy.submit(
            script(
                    "for h in $(seq 0 9); do seq $((h*100+1)) $((h*100+100)); while [ ! -e '"
                        + dir
                        + "'/$((h*100+100)) ]; do sleep 0.02; done; done")
                .build());
    List<String> lines = new ArrayList<>();

    run.followLogs(
        line -> {
          lines.add(line);
          if (line.endsWith("00")) {
            touch(line);
          }
        });

    assertThat(lines).isEqualTo(numbers(1, 1000));
  }

  @Test
  void marksTheLinesThatTheRingHasOverwritten() {
    LivyRun run = livy.submit(script("echo 1; " + until(dir.resolve("1")) + "seq 2 1000").build());
    List<String> lines = new ArrayList<>();

    run.followLogs(
        line -> {
          lines.add(line);
          if (line.equals("1")) {
            touch(line);
            run.await(PATIENCE);
          }
        });

    assertThat(lines.get(0)).isEqualTo("1");
    assertThat(lines.get(1)).contains("gap in the log", "livy.cache-log.size");
    assertThat(lines.subList(2, lines.size())).isEqualTo(numbers(801, 1000));
    assertThat(run.logs().toList()).hasSize(201).first().asString().contains("gap in the log");
  }

  @Test
  void aLogThatFrozeIsNamedAsAPossibleCause() {
    LivyRun run =
        livy.submit(
            script("printf 'caf\\xe9 au lait\\n'; echo 'java.lang.Error: unseen'; exit 1").build());

    assertThatThrownBy(() -> run.await(PATIENCE))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("could not decode");
  }

  @Test
  void quotesAPythonJobsException() {
    String traceback =
        "Traceback (most recent call last):\n  File \"/job.py\", line 9, in <module>\n    load()\n  File \"/job.py\", line 4, in load\n    rates[day]\n    ~~~~~^^^^^\nKeyError: 20270102";
    LivyRun run = livy.submit(script("echo '" + traceback + "'; exit 1").build());

    assertThat(
            catchThrowableOfType(RunFailedException.class, () -> run.await(PATIENCE))
                .diagnosis()
                .evidence())
        .isEqualTo("KeyError: 20270102\nat File \"/job.py\", line 4, in load");
  }

  @Test
  void quotesTheExceptionThatEndedTheDriverAndNotOneThatItHandled() {
    String log =
        "java.io.IOException: retrying\n\tat com.example.Etl.fetch(Etl.java:3)\nException in thread \"main\" java.lang.Error: gave up\n\tat com.example.Etl.main(Etl.java:9)";
    LivyRun run = livy.submit(script("echo '" + log + "'; exit 1").build());

    assertThat(
            catchThrowableOfType(RunFailedException.class, () -> run.await(PATIENCE))
                .diagnosis()
                .evidence())
        .isEqualTo("java.lang.Error: gave up\nat com.example.Etl.main(Etl.java:9)");
  }

  @Test
  void listsEveryBatchOfEveryOwnerAndFiltersThem() {
    List<LivyRun> done =
        IntStream.range(0, 110)
            .mapToObj(i -> livy.submit(script("true").name("quick").build()))
            .toList();
    LivyRun failed = livy.submit(script("false").name("broken").build());
    int bobs =
        spark
            .post(
                "bob", Map.of("file", "local:/a.jar", "name", "nightly", "args", List.of(FOREVER)))
            .getInteger("id");
    done.forEach(run -> run.await(PATIENCE));
    failed.completion().join();

    assertThat(livy.batches()).hasSize(112);
    assertThat(livy.batches(BatchFilter.all().owner("tester").state(RunState.SUCCEEDED)))
        .extracting(LivyRun::id)
        .isEqualTo(done.stream().map(LivyRun::id).toList());
    assertThat(livy.batches(BatchFilter.all().state(RunState.FAILED, RunState.CANCELLED)))
        .extracting(LivyRun::id)
        .containsExactly(failed.id());
    assertThat(livy.batches(BatchFilter.all().name("quick").owner("bob"))).isEmpty();
    LivyRun foreign = livy.batches(BatchFilter.all().owner("bob")).get(0);
    assertThat(foreign.name()).hasValue("nightly");
    assertThat(foreign.id()).isEqualTo(livy.attach(bobs).id());
    assertThat(livy.attach(foreign.id()).owner()).hasValue("bob");
  }

  @Test
  void missesNoBatchWhenPagesShift() {
    List<String> ids =
        IntStream.range(0, 30).mapToObj(i -> livy.submit(script("true").build()).id()).toList();
    gateway.on(
        call -> {
          if (call.path.contains("from=9&") && spark.held().size() == 30) {
            spark.held().subList(0, 6).forEach(batch -> spark.drop(batch.get("id")));
          }
          call.path = call.path.replaceFirst("size=\\d+", "size=10");
          call.pass();
        });

    try (Livy behind = gateway.connect()) {
      assertThat(behind.batches()).extracting(LivyRun::id).isEqualTo(ids);
    }
    assertThat(spark.held()).hasSize(24);
  }

  @Test
  void refreshesManyRunsInOneListCallAndFewByThemselves() {
    IntStream.range(0, 50).forEach(i -> livy.submit(script(FOREVER).build()));
    await()
        .until(
            () ->
                spark.held().stream()
                    .allMatch(batch -> batch.getString("state").equals("running")));
    try (Livy behind = gateway.connect()) {
      List<LivyRun> runs = behind.batches();
      behind.statuses(runs);
      String gone = runs.get(7).status().systemId();
      spark.drop(gone);
      gateway.requests.clear();

      List<RunStatus> statuses = behind.statuses(runs);

      assertThat(statuses).filteredOn(status -> status.state() == RunState.RUNNING).hasSize(49);
      assertThat(statuses.get(7).state()).isEqualTo(RunState.UNKNOWN);
      assertThat(gateway.requests)
          .filteredOn(request -> !request.equals("GET /batches"))
          .containsExactly("GET /batches/" + gone, "GET /batches/" + gone);

      gateway.requests.clear();
      behind.statuses(runs.subList(0, 4));
      assertThat(gateway.requests)
          .filteredOn(request -> request.matches("GET /batches/\\d+"))
          .hasSize(4);
    }
  }

  @Test
  void watchesManyRunsWithListCallsOnAFewThreads() {
    IntStream.range(0, 40).forEach(i -> livy.submit(script(FOREVER).build()));
    try (Livy behind = gateway.connect()) {
      List<LivyRun> runs = behind.batches();
      List<CompletableFuture<RunStatus>> ends = runs.stream().map(Run::completion).toList();

      await()
          .atMost(PATIENCE)
          .until(() -> Collections.frequency(gateway.requests, "GET /batches") > 10);

      assertThat(Thread.getAllStackTraces().keySet())
          .filteredOn(thread -> thread.getName().startsWith("howdah-livy"))
          .hasSizeLessThanOrEqualTo(5);
      runs.forEach(Run::cancel);
      assertThat(ends)
          .allSatisfy(
              end ->
                  assertThat(end)
                      .succeedsWithin(PATIENCE)
                      .extracting(RunStatus::state)
                      .isEqualTo(RunState.CANCELLED));
    }
  }

  @Test
  void deleteRefusesAnUnfinishedBatchAndKeepsTheLogOfAFinishedOne() {
    LivyRun run = livy.submit(script("echo kept; " + until(dir.resolve("go"))).build());

    assertThatThrownBy(run::delete).hasMessageContainingAll("was not deleted", "cancel()");
    touch("go");
    RunStatus status = run.await(PATIENCE);
    run.delete();

    assertThat(spark.held()).isEmpty();
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.logs()).containsExactly("kept");
    livy.delete(run.id());
  }

  @Test
  void aForgottenBatchIsUnknownAndNotFailed() {
    LivyRun run = livy.submit(script("true").build());
    spark.drop(run.await(PATIENCE).systemId());

    LivyRun again = livy.attach(run.id());

    assertThatThrownBy(again::await)
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContainingAll("state-retain.sec", "howdah.yarn.web");
    assertThat(again.logs()).singleElement().asString().contains("gap in the log");
  }

  @Test
  void afterARestartAnIdNeverLeadsToTheBatchThatHasItsNumber() throws IOException {
    try (ScriptedSpark restarted = new ScriptedSpark();
        Livy behind = gateway.connect()) {
      LivyRun mine = behind.submit(script("echo mine; " + FOREVER).name("two words").build());
      int number = Integer.parseInt(mine.status().systemId());
      // Livy uses up a number on each POST, also on one that it refuses.
      for (int i = 1; i < number; i++) {
        restarted.post("bob", Map.of("name", "1"));
      }
      assertThat(
              restarted
                  .post(
                      "bob",
                      Map.of("file", "local:/a.jar", "args", List.of("echo bobs; " + FOREVER)))
                  .getInteger("id"))
          .isEqualTo(number);

      gateway.switchTo(restarted.config);
      mine.cancel();
      mine.delete();

      assertThat(mine.status().state()).isEqualTo(RunState.UNKNOWN);
      assertThat(mine.logs()).singleElement().asString().contains("gap in the log");
      assertThat(restarted.held()).hasSize(1);
    }
  }

  @Test
  void everyHandleOfAClientLearnsOfItsCancel() {
    LivyRun run = livy.submit(script(FOREVER).build());
    LivyRun idle = livy.attach(run.id());

    livy.attach(run.id()).cancel();

    assertThat(idle.status().state()).isEqualTo(RunState.CANCELLED);
    assertThat(spark.held()).isEmpty();
  }

  @Test
  void aCancelWhoseReplyIsLostStillCounts() {
    gateway.on(
        call ->
            (call.method.equals("DELETE")
                    ? (Gateway.Rule) Gateway.Call::forward
                    : (Gateway.Rule) Gateway.Call::pass)
                .handle(call));
    try (Livy behind = gateway.connect()) {
      LivyRun run = behind.submit(script(FOREVER).build());

      run.cancel();

      assertThat(run.status().state()).isEqualTo(RunState.CANCELLED);
    }
  }

  @Test
  void aWaitOutlastsAnOutage() {
    try (Livy behind = gateway.connect()) {
      LivyRun run = behind.submit(script("echo survived").build());
      AtomicInteger calls = new AtomicInteger();
      gateway.on(
          call -> {
            switch (calls.incrementAndGet()) {
              case 1 -> call.answer(502, "Bad Gateway");
              case 2 -> call.answerHalf(200, call.forward().body());
              case 3 -> call.forward();
              default -> call.pass();
            }
          });

      assertThat(run.await(PATIENCE).state()).isEqualTo(RunState.SUCCEEDED);
    }
  }

  @Test
  void neverWaitsForEverOnAnotherClientsGhost() {
    spark.post("bob", Map.of("file", "file:///not/whitelisted.jar", "name", "ghost"));

    try (Livy impatient =
        Livy.connect(spark.config.toBuilder().set("howdah.timeout", "1s").build())) {
      LivyRun ghost = impatient.batches().get(0);
      assertThatThrownBy(() -> ghost.await(PATIENCE))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("will never start it");
      ghost.delete();
    }
    assertThat(spark.held()).isEmpty();
  }

  @Test
  void aStandaloneDriverThatSparkSubmitDidNotWaitForIsNoSuccess() {
    LivyRun run =
        livy.submit(
            script(
                    SUBMITTED
                        + "echo 'INFO ClientEndpoint: spark-submit not configured to wait for completion'")
                .build());

    assertThatThrownBy(() -> run.await(PATIENCE))
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContainingAll("driver-20270102-0007", "howdah.spark.web");
  }

  @Test
  void aDriverThatWentToTheMastersRestPortIsNoSuccess() {
    LivyRun run =
        livy.submit(
            script(
                    "echo 'Running Spark using the REST application submission protocol.'; yes WARN | head -20")
                .build());

    assertThatThrownBy(() -> run.await(PATIENCE))
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContaining("howdah.spark.web");
  }

  @Test
  void oneMissOfLivysLookUpDoesNotLoseABatch() {
    try (Livy behind = gateway.connect()) {
      LivyRun run = behind.submit(script(FOREVER).build());
      gateway.on(
          call -> {
            gateway.on(Gateway.Call::pass);
            call.answer(404, "{\"msg\":\"Session '0' not found.\"}");
          });

      assertThat(run.status().state().isFinal()).isFalse();
    }
  }

  @Test
  void aCancelDuringTheHandoverToAStandaloneMasterWaitsForTheDriversId() {
    LivyRun run =
        livy.submit(
            script(
                    "echo \"Successfully started service 'driverClient'\"; "
                        + until(dir.resolve("go"))
                        + SUBMITTED
                        + FOREVER)
                .build());
    await().until(() -> run.logs().findAny().isPresent());
    AtomicInteger reads = new AtomicInteger();
    gateway.on(
        call -> {
          if (call.path.contains("/log") && reads.incrementAndGet() == 2) {
            touch("go");
          }
          call.pass();
        });

    try (Livy behind = gateway.connect()) {
      assertThatThrownBy(behind.attach(run.id())::cancel)
          .hasMessageContaining("driver-20270102-0007 goes on");
    }
    assertThat(spark.held()).hasSize(1);
  }

  private void touch(String name) {
    try {
      Files.writeString(dir.resolve(name), "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> numbers(int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(String::valueOf).toList();
  }
}
