package com.example;

import static io.howdah.hive.testkit.RowsAssert.assertThatRows;
import static io.howdah.hive.testkit.RowsAssert.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.testkit.TableData;
import io.howdah.hive.testkit.WithHive;
import java.nio.file.Paths;
import org.junit.jupiter.api.Test;

@WithHive
class WordsTest {
  @Test
  void sumsAndLogsToLog4j(EmbeddedHive hive) {
    hive.execute("create table words (word string, freq int) stored as orc");
    TableData.into(hive, "words").row("a", 1).row("a", 2).insert();

    assertThatRows(hive.query("select word, sum(freq) from words group by word"))
        .containsExactly(row("a", 3));
    assertThat(Paths.get("target/hive.log")).content().contains("log4j2 org.apache.hadoop.hive.");
  }
}
