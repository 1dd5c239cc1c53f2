package io.howdah.livy.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RingTailTest {
  private final List<String> written = new ArrayList<>();
  private final List<String> read = new ArrayList<>();
  private int fetched;

  private RingTail tailOfRing(int capacity) {
    written.clear();
    read.clear();
    return new RingTail(
        first -> {
          List<String> part =
              written.stream().skip(Math.max(0, written.size() - capacity) + (long) first).toList();
          fetched += part.size();
          return Optional.of(new BatchLog(part, List.of("diagnostics")));
        },
        capacity);
  }

  @Property(tries = 300, seed = "3")
  void givesEachLineThatTheRingHeldOnceAndMarksEachLoss(
      @ForAll @IntRange(min = 1, max = 1500) int capacity,
      @ForAll @Size(max = 8) List<@IntRange(max = 1200) Integer> bursts) {
    RingTail tail = tailOfRing(capacity);
    for (int burst : bursts) {
      int start = written.size();
      IntStream.range(start, start + burst).forEach(i -> written.add("line " + i));
      read.clear();

      tail.drain(read::add, false);

      List<String> expected =
          written.subList(written.size() - Math.min(burst, capacity), written.size());
      // After a burst of exactly the ring's size nothing is lost, but nothing shows that.
      boolean marked = burst >= capacity;
      assertThat(read.subList(marked ? 1 : 0, read.size())).isEqualTo(expected);
      if (marked) {
        assertThat(read.get(0)).contains("gap in the log");
      }
    }
  }

  @Test
  void keepsIdenticalLinesWhileTheRingHasRoom() {
    RingTail tail = tailOfRing(10_000);
    for (int i = 0; i < 20; i++) {
      written.addAll(Collections.nCopies(300, "tick"));
      tail.drain(read::add, false);
    }

    assertThat(read).isEqualTo(written);
  }

  @Test
  void aChanceMatchOfOneLineDoesNotHideAGap() {
    RingTail tail = tailOfRing(6);
    written.addAll(List.of("a", "\tat frame", "b", "\tat frame"));
    tail.drain(read::add, false);
    written.addAll(List.of("lost", "\tat frame", "c", "d", "e", "f", "g"));
    read.clear();

    tail.drain(read::add, true);

    assertThat(read.get(0)).contains("gap in the log");
    assertThat(read.subList(1, read.size()))
        .containsExactly("\tat frame", "c", "d", "e", "f", "g", "diagnostics");
  }

  @Test
  void doesNotFetchAllOfALargeRingEachTime() {
    RingTail tail = tailOfRing(50_000);
    IntStream.range(0, 60_000).forEach(i -> written.add("line " + i));
    tail.drain(read::add, false);
    written.add("one more");
    fetched = 0;

    tail.drain(read::add, false);

    assertThat(read).last().isEqualTo("one more");
    assertThat(fetched).isEqualTo(500);
  }
}
