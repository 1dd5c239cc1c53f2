package io.howdah.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.streaming.CollectingJob;
import com.example.streaming.CountingJob;
import io.howdah.contract.ChildJvm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CrashIT extends OnKafka {
  private static final int MESSAGES = 1_000_000;

  @Test
  void aCountWhoseJvmIsKilledFiveTimesEndsExact() throws Exception {
    Random random = new Random(5);
    List<String> words = random.ints(MESSAGES, 0, 50).mapToObj(word -> "w" + word).toList();
    kafka.send(topic, words);
    Map<String, Long> expected = new TreeMap<>();
    words.forEach(word -> expected.merge(word, 1L, Long::sum));

    for (int kill = 0; kill < 5; kill++) {
      Process job = ChildJvm.start(CountingJob.class, arguments());
      try {
        assertThat(ChildJvm.awaitLine(job, "counts ")).isNotEqualTo(expected.toString());
        assertThat(job.waitFor(random.nextInt(400), TimeUnit.MILLISECONDS)).isFalse();
      } finally {
        job.destroyForcibly().waitFor();
      }
    }

    try (Streaming here = Streaming.open(config)) {
      Process last = ChildJvm.start(CountingJob.class, arguments());
      try {
        ChildJvm.awaitLine(last, "counts ");
        assertThatThrownBy(() -> here.deleteCheckpoint("counts"))
            .hasMessageContainingAll("owns it", "process " + last.pid() + "@");

        assertThat(last.inputReader(UTF_8).lines().filter(line -> line.startsWith("counts ")))
            .last()
            .isEqualTo("counts " + expected);
        assertThat(last.waitFor()).as("the JVM ends by itself after close()").isZero();
      } finally {
        last.destroyForcibly();
      }
    }
  }

  @Test
  @Tag("soak")
  void aBacklogLargerThanTheHeapIsCollectedBatchByBatch() throws Exception {
    kafka.send(topic, Collections.nCopies(10_000, "x".repeat(100_000)));
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Xmx600m",
                "-cp",
                System.getProperty("java.class.path"),
                CollectingJob.class.getName()));
    command.addAll(List.of(arguments()));

    assertThat(ChildJvm.output(ChildJvm.java(command))).contains("collected 10000");
  }

  private String[] arguments() {
    return new String[] {config.get("howdah.kafka").orElseThrow(), topic, root.toUri().toString()};
  }
}
