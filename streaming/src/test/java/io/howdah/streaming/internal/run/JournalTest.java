package io.howdah.streaming.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.internal.run.LogTail;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JournalTest {
  @Test
  void aReaderThatFellBehindIsToldOfTheGapAndRepeatsNothing() {
    Journal journal = new Journal();
    LogTail tail = journal.tail();
    List<String> lines = new ArrayList<>();
    IntStream.range(0, 10_003).forEach(line -> journal.write("line " + line));

    tail.drain(lines::add, false);
    journal.write("the last");
    tail.drain(lines::add, true);

    assertThat(lines).hasSize(10_002).startsWith(LogTail.gap("3 older lines are not kept"));
    assertThat(lines.get(1)).endsWith("line 3");
    assertThat(lines).last().asString().endsWith("the last");
  }

  @Test
  void theProcessingRateCountsOnlyTheTimeOfWork() {
    Journal journal = new Journal();

    journal.note(
        () ->
            List.of(
                new Batch(0, 100, Duration.ofMillis(300)),
                new Batch(1, 900, Duration.ofMillis(200))));

    assertThat(journal.processingRate()).isEqualTo(2000);
  }
}
