package io.howdah.hive.testkit;

import static io.howdah.hive.testkit.RowsAssert.assertThatRows;
import static io.howdah.hive.testkit.RowsAssert.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.hive.EmbeddedHive;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

@WithHive(
    scripts = "schema.hql",
    hivevar = "table=orders",
    hiveconf = "my.key=class",
    timeZone = "Asia/Shanghai")
class WithHiveIT {
  private EmbeddedHive field;
  private EmbeddedHive before;

  @BeforeEach
  void remember(EmbeddedHive hive) {
    before = hive;
  }

  @RepeatedTest(2)
  void eachTestStartsClean(EmbeddedHive hive) {
    assertThat(hive).isSameAs(field).isSameAs(before);
    assertThatRows(hive.query("show databases")).containsExactly(row("default"));
    assertThatRows(hive.query("select count(*), '${hiveconf:my.key}', '${table}' from orders"))
        .containsExactly(row(0, "class", "orders"));
    assertThatThrownBy(() -> hive.query("select loud('a')"))
        .hasMessageContaining("no function loud");

    TableData.into(hive, "orders").row(1).insert();
    hive.execute(
        """
        create function loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
        create temporary function loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
        create database other; use other; set my.key=changed; set hivevar:table=changed""");
  }

  @Nested
  class Inner {
    @Test
    @WithHive(hiveconf = "my.key=method", now = "2027-01-02T03:04:05")
    void aMethodAddsToItsClasses(EmbeddedHive hive) {
      assertThatRows(
              hive.query(
                  "select '${hiveconf:my.key}', current_timestamp, current_date, unix_timestamp(current_timestamp)"))
          .containsExactly(
              row(
                  "method",
                  "2027-01-02 03:04:05",
                  "2027-01-02",
                  Instant.parse("2027-01-01T19:04:05Z").getEpochSecond()));
    }
  }
}
