package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.contract.Leaks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoadIT {
  @Test
  void aFewSessionsLeaveNothing() {
    cycle(Leaks.FEW);
  }

  @Test
  @Tag("soak")
  void manySessionsLeaveNothing() {
    cycle(Leaks.MANY);
  }

  private static void cycle(int cycles) {
    Leaks.assertNoneAfter(
        cycles,
        16 << 20,
        () -> {
          try (EmbeddedHive hive = EmbeddedHive.temporary()) {
            hive.submit("create table words (word string); insert into words values ('a')").await();
            assertThat(hive.query(String.class, "select * from words")).containsExactly("a");
          }
        });
  }
}
