package io.howdah.yarn.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SpoolTest {
  @Property(seed = "20270104", tries = 20)
  void givesBackEachLineOfAnyNumberOfBlocks(@ForAll @IntRange(max = 20_000) int count) {
    List<String> written = IntStream.range(0, count).mapToObj(i -> "好😀a".repeat(i % 9)).toList();
    try (Stream<String> lines = Spool.lines(written::forEach)) {
      assertThat(lines.toList()).isEqualTo(written);
    }
  }
}
