package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.RunFailedException;
import io.howdah.RunState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class DStreamIT extends OnSpark {
  private static final Duration INTERVAL = Duration.ofMillis(100);

  private final List<String> seen = new CopyOnWriteArrayList<>();

  @Test
  void aGroupStartsAtTheEarliestOffsetAndGoesOnWhereItStopped() {
    kafka.send(topic, numbers(0, 10));
    StreamRun first =
        collect(streaming.from(topic).option("maxOffsetsPerTrigger", "4").dstream(topic, INTERVAL));
    first.awaitCaughtUp(PATIENCE);
    assertThat(first.stop().state()).isEqualTo(RunState.SUCCEEDED);
    assertThat(first.logs().filter(line -> line.contains("Batch"))).hasSizeGreaterThanOrEqualTo(3);
    assertThat(first.processingRate()).isPositive();
    kafka.send(topic, numbers(10, 12));
    assertThat(kafka.lag(topic)).isEqualTo(2);

    collect(streaming.dstream(topic, topic, INTERVAL)).awaitCaughtUp(PATIENCE);

    assertThat(seen).containsExactlyInAnyOrderElementsOf(numbers(0, 12));
    assertThat(kafka.lag(topic)).isZero();
  }

  @Test
  void nothingIsCommittedFromAFailedBatchOnThoughLaterOnesSucceed() {
    String one = newTopic(1);
    kafka.send(one, List.of("good", "poison", "later", "last"));
    JavaDStream<String> lines =
        streaming.from(one).option("maxOffsetsPerTrigger", "1").dstream(one, INTERVAL);
    lines.foreachRDD(
        batch -> {
          if (batch.collect().contains("poison")) {
            throw new IllegalStateException("the database is down");
          }
        });

    assertThatThrownBy(() -> collect(lines).await(PATIENCE))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("the database is down");

    assertThat(kafka.lag(one)).isEqualTo(3);
  }

  @Test
  void recordsInAWindowAreCommittedOnlyWithItsOutput() {
    kafka.send(topic, List.of("a"));
    JavaDStream<String> lines = streaming.dstream(topic, topic, INTERVAL);
    lines.window(Durations.minutes(10), Durations.minutes(10)).foreachRDD(batch -> {});
    StreamRun run = collect(lines);
    await().until(() -> run.logs().anyMatch(line -> line.contains("1 records")));

    run.cancel();

    assertThat(run.completion().join().state()).isEqualTo(RunState.CANCELLED);
    assertThat(seen).containsExactly("a");
    assertThat(kafka.lag(topic)).isEqualTo(1);
  }

  @Test
  void tombstonesAreRecordsButNoLines() {
    sendBytes(null);

    assertThatThrownBy(() -> collect(streaming.dstream(topic, topic, INTERVAL)).await(PATIENCE))
        .hasMessageContainingAll("partition 0, offset 0", "tombstone");
    collect(streaming.from(topic).recordDStream(topic, INTERVAL).map(each -> "" + each.value()))
        .awaitCaughtUp(PATIENCE);

    assertThat(seen).containsExactly("null");
  }

  @Test
  void offsetsLostToRetentionAreNamed() throws Exception {
    String one = newTopic(1);
    collect(streaming.dstream(one, one, INTERVAL)).stop();
    kafka.send(one, numbers(0, 5));
    deleteBefore(one, 3);

    assertThatThrownBy(() -> collect(streaming.dstream(one, one, INTERVAL)).await(PATIENCE))
        .hasMessageContainingAll("offsets 0 to 2", "retention");
  }

  @Test
  void stateNeedsAFolderThatTheUserChose() {
    kafka.send(topic, List.of("a", "a"));
    assertThatThrownBy(() -> collect(runningCount())).hasMessageContaining("a restart would lose");

    JavaDStream<String> counts = runningCount();
    counts.context().checkpoint(root.resolve("state").toUri().toString());
    collect(counts).awaitCaughtUp(PATIENCE);

    assertThat(seen).contains("(a,2)");
  }

  @Test
  void aGroupWithLiveMembersIsLeftToThem() {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", config.get("howdah.kafka").orElseThrow(), "group.id", topic);
    try (var member =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      member.subscribe(List.of(topic));
      await()
          .pollInSameThread()
          .until(() -> member.poll(INTERVAL).isEmpty() && !member.assignment().isEmpty());

      assertThatThrownBy(() -> collect(streaming.dstream(topic, topic, INTERVAL)))
          .hasMessageContaining("the group has live members");
    }
  }

  @Test
  void mistakesAreRefused() {
    assertThatThrownBy(() -> streaming.submit(streaming.dstream(topic, topic, INTERVAL)))
        .hasMessageContaining("has no output");
    kafka.send(topic, List.of("a"));
    JavaDStream<ConsumerRecord<String, String>> records =
        streaming.from(topic).recordDStream(topic, INTERVAL);
    records.foreachRDD(batch -> batch.collect());
    assertThatThrownBy(() -> streaming.submit(records).await(PATIENCE))
        .hasMessageContaining("Map a ConsumerRecord to its fields");
    collect(streaming.dstream(topic, topic, INTERVAL));
    assertThatThrownBy(() -> collect(streaming.dstream(topic, topic + "b", INTERVAL)))
        .hasMessageContaining("one DStream at a time");
  }

  private JavaDStream<String> runningCount() {
    return streaming
        .dstream(topic, topic, INTERVAL)
        .mapToPair(word -> new Tuple2<>(word, 1))
        .<Integer>updateStateByKey(
            (ones, count) -> org.apache.spark.api.java.Optional.of(count.orElse(0) + ones.size()))
        .map(Tuple2::toString);
  }

  private StreamRun collect(JavaDStream<String> lines) {
    // Not a field of this test, which Spark would serialize with a checkpoint.
    List<String> into = seen;
    lines.foreachRDD(batch -> into.addAll(batch.collect()));
    return streaming.submit(lines);
  }
}
