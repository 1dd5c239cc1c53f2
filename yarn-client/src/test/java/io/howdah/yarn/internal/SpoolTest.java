package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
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
    Spool spool = new Spool();
    for (List<String> block : Lists.partition(written, 1 + count / 7)) {
      byte[] bytes = (String.join("\n", block) + "\n").getBytes(UTF_8);
      spool.accept(new Lines("[日志] ", bytes, bytes.length));
    }
    try (Stream<String> lines = spool.lines()) {
      assertThat(lines.parallel().toList())
          .isEqualTo(written.stream().map("[日志] "::concat).toList());
    }
  }
}
