package io.howdah.benchmarks.hive;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import io.howdah.hive.testkit.TableData;
import io.howdah.hive.testkit.WithHive;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** The cases as tests under {@link WithHive}. */
@WithHive
public final class HowdahTests {
  public static void main(String[] args) {
    Cases.launch(HowdahTests.class);
  }

  @RepeatedTest(Cases.COUNT)
  void run(RepetitionInfo repetition, EmbeddedHive hive) {
    Cases.run(
        repetition.getCurrentRepetition(),
        hive::execute,
        (table, rows) -> {
          TableData data = TableData.into(hive, table);
          rows.forEach(data::row);
          data.insert();
        },
        query -> hive.query(query).stream().map(HiveRow::values).toList());
  }
}
