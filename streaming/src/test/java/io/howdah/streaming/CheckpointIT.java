package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.RunTimeoutException;
import io.howdah.hadoop.ClusterFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointIT extends OnSpark {
  @Test
  void aRestartGoesOnWhereItStoppedAndAFileSinkHasEachRecordOnce(@TempDir Path out) {
    DataStreamWriter<String> writer =
        streaming
            .lines(topic)
            .writeStream()
            .format("parquet")
            .option("path", out.toUri().toString());
    for (int round = 0; round < 2; round++) {
      kafka.send(topic, numbers(3 * round, 3 * round + 3));
      streaming.submit("to files", writer.trigger(Trigger.AvailableNow())).await(PATIENCE);
    }

    assertThat(streaming.spark().read().parquet(out.toUri().toString()).collectAsList())
        .extracting(row -> row.getString(0))
        .containsExactlyInAnyOrderElementsOf(numbers(0, 6));
    assertThat(root.resolve("to files/offsets/1")).exists();
  }

  @Test
  void aLastingSinkWithNoRootIsAnError(ClusterConfig noRoot) {
    try (Streaming bare = Streaming.open(forThisJava(noRoot))) {
      assertThatThrownBy(
              () -> bare.submit("q", bare.toCallback(bare.lines(topic), (rows, id) -> {})))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("Set howdah.checkpoints");
    }
  }

  @Test
  void stopFinishesTheBatchInFlightAndCancelLeavesItForTheNextStart() throws Exception {
    Semaphore entered = new Semaphore(0);
    Semaphore leave = new Semaphore(0);
    DataStreamWriter<String> slow =
        streaming.toCallback(
            streaming.lines(topic),
            (batch, id) -> {
              entered.release();
              leave.acquire();
            });
    kafka.send(topic, List.of("finished"));
    StreamRun stopped = streaming.submit("slow", slow);
    entered.acquire();
    kafka.send(topic, List.of("abandoned"));
    assertThat(stopped.lag()).isEqualTo(2);
    assertThatThrownBy(() -> stopped.awaitCaughtUp(Duration.ofMillis(50)))
        .isInstanceOf(RunTimeoutException.class);
    assertThatThrownBy(() -> streaming.submit("slow", slow))
        .hasMessageContaining("a stream of that name is running");

    CompletableFuture<RunStatus> stopping = CompletableFuture.supplyAsync(stopped::stop);
    await().until(() -> !stopped.query().orElseThrow().isActive());
    leave.release();
    assertThat(stopping.join().state()).isEqualTo(RunState.SUCCEEDED);
    assertThat(stopped.lag()).isEqualTo(1);

    StreamRun cancelled = streaming.submit("slow", slow);
    entered.acquire();
    cancelled.cancel();
    assertThat(cancelled.completion().join().state()).isEqualTo(RunState.CANCELLED);
    assertThat(drain("slow", streaming.lines(topic))).containsExactly("abandoned");
  }

  @Test
  void aCallbackThatIgnoresItsBatchDoesNotHarmTheState() {
    Dataset<Row> counts = streaming.lines(topic).groupBy("value").count();
    Map<String, Long> latest = new ConcurrentHashMap<>();
    BatchCallback<Row> skipsTheFirst =
        (batch, id) -> {
          if (id > 0) {
            batch.collectAsList().forEach(row -> latest.put(row.getString(0), row.getLong(1)));
          }
        };
    kafka.send(topic, numbers(0, 4));
    StreamRun run =
        streaming.submit(
            "counts", streaming.toCallback(counts, skipsTheFirst).outputMode("complete"));
    run.awaitCaughtUp(PATIENCE);
    kafka.send(topic, List.of("0"));
    run.awaitCaughtUp(PATIENCE);

    assertThat(latest).isEqualTo(Map.of("0", 2L, "1", 1L, "2", 1L, "3", 1L));
  }

  @Test
  void offsetsLostToRetentionAreNamedAndCanBeGivenUp() throws Exception {
    String one = newTopic(1);
    kafka.send(one, numbers(0, 2));
    drain("q", streaming.lines(one));
    kafka.send(one, numbers(2, 7));
    deleteBefore(one, 5);

    assertThatThrownBy(() -> drain("q", streaming.lines(one)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("offsets 2 to 4 of topic \"" + one, "retention", "failOnDataLoss");
    assertThat(drain("q", streaming.from(one).option("failOnDataLoss", "false").lines()))
        .containsExactly("5", "6");
  }

  @Test
  void aTopicMadeAnewIsNoticedThoughItHasGrownPastTheOldOffsets() {
    String one = newTopic(1);
    kafka.send(one, numbers(0, 2));
    drain("q", streaming.lines(one));
    kafka.deleteTopic(one);
    kafka.createTopic(one, 1);
    kafka.send(one, numbers(10, 15));

    assertThatThrownBy(() -> drain("q", streaming.lines(one)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("deleted and made anew", "deleteCheckpoint");
    streaming.deleteCheckpoint("q");
    assertThat(drain("q", streaming.lines(one))).isEqualTo(numbers(10, 15));
  }

  @Test
  void aTopicThatIsDeletedOrMadeAnewUnderARunningQueryFailsIt() {
    String one = newTopic(1);
    kafka.send(one, List.of("old"));
    BatchCallback<String> swapsTheTopic =
        (batch, id) -> {
          kafka.deleteTopic(one);
          kafka.createTopic(one, 1);
          kafka.send(one, numbers(0, 3));
        };
    StreamRun swapped =
        streaming.submit("q", streaming.toCallback(streaming.lines(one), swapsTheTopic));
    assertThatThrownBy(() -> swapped.await(PATIENCE)).hasMessageContaining("deleted and made anew");

    Dataset<String> lines = streaming.from(topic).option("fetchOffset.numRetries", "1").lines();
    StreamRun orphan = streaming.submit("orphan", lines.writeStream().format("noop"));
    orphan.awaitCaughtUp(PATIENCE);
    kafka.deleteTopic(topic);
    assertThatThrownBy(() -> orphan.await(PATIENCE)).hasMessageContaining("was deleted");
  }

  @Test
  void aQueryWithOtherStateUnderAnOldNameIsDiagnosed() {
    kafka.send(topic, List.of("a"));
    Dataset<String> lines = streaming.lines(topic);
    drain("q", lines.dropDuplicates("value"));
    kafka.send(topic, List.of("b"));

    assertThatThrownBy(
            () -> drain("q", lines.selectExpr("length(value) as size").dropDuplicates("size")))
        .hasMessageContaining("other state");
  }

  @Test
  void anotherQueryUnderAnOldNameIsDiagnosed() {
    kafka.send(topic, List.of("a"));
    drain("q", streaming.lines(topic));
    String other = newTopic(1);
    kafka.send(other, List.of("b"));

    assertThatThrownBy(() -> drain("q", streaming.lines(other).union(streaming.lines(topic))))
        .hasMessageContaining("a query with other sources");
    assertThatThrownBy(() -> drain("q", streaming.lines(other)))
        .hasMessageContaining("which the query no longer reads");
  }

  @Test
  void sparkAloneAndHowdahGoOnFromEachOthersCheckpoint() throws Exception {
    List<String> seen = new CopyOnWriteArrayList<>();
    Dataset<String> plain =
        streaming
            .spark()
            .readStream()
            .format("kafka")
            .option("kafka.bootstrap.servers", config.get("howdah.kafka").orElseThrow())
            .option("subscribe", topic)
            .option("startingOffsets", "earliest")
            .load()
            .selectExpr("cast(value as string)")
            .as(Encoders.STRING());
    DataStreamWriter<String> spark =
        streaming
            .toCallback(plain, (batch, id) -> seen.addAll(batch.collectAsList()))
            .option("checkpointLocation", root.resolve("q").toUri().toString())
            .trigger(Trigger.AvailableNow());

    kafka.send(topic, List.of("first"));
    spark.start().awaitTermination();
    kafka.send(topic, List.of("second"));
    seen.addAll(drain("q", streaming.lines(topic)));
    kafka.send(topic, List.of("third"));
    spark.start().awaitTermination();

    assertThat(seen).containsExactly("first", "second", "third");
  }

  @Test
  void readsVersionOneOfItsOwnFilesAndRefusesALaterOne() throws IOException {
    Path ids = Files.createDirectories(root.resolve("q/sources/0")).resolve("howdah-topics");
    Files.writeString(ids, "version=1\nlater.key=x\ntopic." + topic + "=2tdMx1ZlQ9u0a9bS3Yy7vA\n");
    assertThatThrownBy(() -> drain("q", streaming.lines(topic)))
        .hasMessageContaining("its id was 2tdMx1ZlQ9u0a9bS3Yy7vA");

    Files.writeString(ids, "version=2\n");
    assertThatThrownBy(() -> drain("q", streaming.lines(topic)))
        .hasMessageContaining("a later release of Howdah");
  }

  @Test
  void onlyACheckpointOnThisMachineIsFittedToItsCores() throws IOException {
    String partitions = "\"spark.sql.shuffle.partitions\":\"";
    drain("fitted", streaming.lines(topic));
    try (Streaming given = Streaming.open(with("spark.sql.shuffle.partitions", "7"));
        Streaming shared =
            Streaming.open(
                withHdfs.toBuilder().set("howdah.checkpoints", "/user/tester/" + topic).build());
        ClusterFiles files = ClusterFiles.connect(withHdfs)) {
      for (Streaming each : List.of(given, shared)) {
        each.submit("q", each.toCallback(each.lines(topic), (batch, id) -> {}))
            .awaitCaughtUp(PATIENCE);
      }

      assertThat(Files.readString(root.resolve("fitted/offsets/0")))
          .contains(partitions + Runtime.getRuntime().availableProcessors() + "\"");
      assertThat(Files.readString(root.resolve("q/offsets/0"))).contains(partitions + "7\"");
      assertThat(files.readString("/user/tester/" + topic + "/q/offsets/0"))
          .contains(partitions + "200\"");
    }
  }
}
