package io.howdah.hive.testkit;

import static io.howdah.hive.testkit.RowsAssert.assertThatRows;
import static io.howdah.hive.testkit.RowsAssert.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRows;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RowsAssertIT {
  private static HiveRows rows;

  @BeforeAll
  static void query() {
    try (EmbeddedHive hive = EmbeddedHive.temporary()) {
      rows =
          hive.query(
              "select stack(3, 'and', 11L, 'NULL', 3L, 'a\\tb', cast(null as bigint)) as (word, freq)");
    }
  }

  @Test
  void whatHoldsPasses() {
    assertThatRows(rows)
        .hasSize(3)
        .hasColumns("word", "freq bigint")
        .contains(row("and", 11))
        .containsExactly(row("and", 11), row("NULL", 3), row("a\tb", null))
        .containsExactlyInAnyOrder(row("NULL", 3), row("a\tb", null), row("and", 11));
  }

  @Test
  void aDifferenceIsShownAsATable() {
    assertThatThrownBy(
            () ->
                assertThatRows(rows)
                    .containsExactly(row("and", 12), row("NULL", 3), row("a\tb", null)))
        .hasMessageContaining(
            """
            The rows differ: 1 missing (-), 1 unexpected (+).
              | word   | freq
              | "NULL" | 3
              | "a\\tb" | NULL
            + | "and"  | 11
            - | "and"  | 12""");
  }

  @Test
  void whatDoesNotHoldFails() {
    assertThatThrownBy(
            () ->
                assertThatRows(rows)
                    .containsExactly(row("NULL", 3), row("and", 11), row("a\tb", null)))
        .hasMessageContaining("their order is not. Row 1");
    assertThatThrownBy(() -> assertThatRows(rows).contains(row("and", 11), row("and", 11)))
        .hasMessageContaining("1 missing");
    assertThatThrownBy(() -> assertThatRows(rows).contains(row(null, 3)))
        .hasMessageContaining("1 missing");
    assertThatThrownBy(() -> assertThatRows(rows).contains(row("and", 11.5)))
        .hasMessageContaining("11.5");
    assertThatThrownBy(() -> assertThatRows(rows).contains(row("and")))
        .hasMessageContaining("1 missing");
    assertThatThrownBy(() -> assertThatRows(rows).isEmpty()).hasMessageContaining("3 unexpected");
    assertThatThrownBy(() -> assertThatRows(rows).hasSize(2))
        .hasMessageContaining("Expected 2 rows, and got 3");
    assertThatThrownBy(() -> assertThatRows(rows).hasColumns("word", "freq int"))
        .hasMessageContaining("freq bigint");
  }
}
