package io.howdah.hive.testkit;

import static io.howdah.hive.testkit.RowsAssert.assertThatRows;
import static io.howdah.hive.testkit.RowsAssert.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.howdah.InvalidInputException;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@WithHive
class TableDataIT {
  private static final String CSV = "id,full name,price,born\n1,\"Li, 李\",1.50,2027-01-02\n2,,,\n";

  @TempDir Path folder;
  EmbeddedHive hive;

  record Place(String city, int zipCode) {}

  record Person(int id, String fullName) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stored as textfile",
        "stored as sequencefile",
        "stored as rcfile",
        "stored as orc",
        "stored as parquet",
        "stored as avro",
        "stored as jsonfile",
        "stored as orc tblproperties ('transactional'='true')",
        "tblproperties ('skip.header.line.count'='1')"
      })
  void everyTypeGoesIntoEveryFormat(String format) {
    hive.execute(
        "create table t (i int, l bigint, d double, b boolean, s string, m decimal(10,2), born date, seen timestamp,"
            + " tags array<string>, counts map<string,int>, home struct<city:string,zip_code:int>) partitioned by (dt date) "
            + format);
    LocalDate day = LocalDate.of(2027, 1, 2);
    LocalDateTime time = day.atTime(3, 4, 5);

    TableData.into(hive, "t")
        .row(
            1,
            2,
            0.5,
            true,
            "中 'x'",
            "1.5",
            day,
            time,
            List.of("a", "b"),
            Map.of("k", 1),
            new Place("Oslo", 150),
            day)
        .columns("i", "dt")
        .row(2, "2027-01-03")
        .insert();

    HiveRows rows = hive.query("select * from t");
    assertThat(rows.get(0).values())
        .containsExactly(
            1,
            2L,
            0.5,
            true,
            "中 'x'",
            new BigDecimal("1.50"),
            day,
            time,
            List.of("a", "b"),
            Map.of("k", 1),
            Map.of("city", "Oslo", "zip_code", 150),
            day);
    assertThat(rows.get(1).values())
        .containsExactly(
            2, null, null, null, null, null, null, null, null, null, null, day.plusDays(1));
  }

  @Test
  void rowsAddUpAndNoJobRuns() {
    hive.execute(
        "create database db; create table db.t (id int, full_name string) partitioned by (p string)");
    hive.execute("set hive.exec.reducers.max=1; set mapreduce.framework.name=none");

    TableData.into(hive, "db.t")
        .rows(List.of(new Person(1, "Ada"), Map.of("id", 2, "p", "a/b'c")))
        .insert();
    TableData.into(hive, "db.t").row(3, "Bob", null).insert();

    assertThatThrownBy(() -> hive.query("select max(id) from db.t"))
        .hasMessageContaining("mapreduce.framework.name");
    hive.execute("reset");
    assertThatRows(hive.query("select count(*) from db.t")).containsExactly(row(3));
    assertThatRows(hive.query("select id, full_name from db.t where p = ?", "a/b'c"))
        .containsExactly(row(2, null));
  }

  @Test
  void bucketsAreThoseThatAnInsertWouldFill() {
    hive.execute(
        "create table ours (k string) clustered by (k) sorted by (k desc) into 3 buckets; create table hives like ours");
    TableData data = TableData.into(hive, "ours");
    "qwertyuiop".chars().forEach(letter -> data.row((char) letter));
    data.insert();
    hive.execute("insert into hives select * from ours");

    String placed = "select k, substr(input__file__name, -8) from ";
    assertThat(hive.query(placed + "ours")).hasSize(10).isEqualTo(hive.query(placed + "hives"));
  }

  @Test
  void everyValueThatDoesNotFitIsReportedAndNothingGoesIn() {
    hive.execute("create table t (n tinyint, m decimal(4,2), s varchar(3))");
    TableData data =
        TableData.into(hive, "t")
            .row(1, 1, "ok")
            .row(300, 1, "a")
            .row(1, "1.234", "a")
            .row(1, 1, "long")
            .row(1, 1, "a\nb")
            .row(1, 1, "\\N")
            .row(1);

    assertThat(catchThrowableOfType(InvalidInputException.class, data::insert).problems())
        .map(problem -> problem.substring(0, 24))
        .containsExactly(
            "row 2, column n: 300 doe",
            "row 3, column m: \"1.234\"",
            "row 4, column s: \"long\" ",
            "row 5 would be read back",
            "row 6 would be read back",
            "row 7 has 1 values for t");
    assertThatRows(hive.query("select * from t")).isEmpty();
    assertThatThrownBy(() -> TableData.into(hive, "nope").row(1).insert())
        .hasMessageContaining("default.nope does not exist");
  }

  @Test
  void aFileGivesTheSameRowsHoweverItWasSaved() throws IOException {
    hive.execute(
        "create table t (id int, full_name string, price decimal(5,2), born date) stored as orc");
    for (String saved :
        List.of(
            CSV,
            "\uFEFF" + CSV.replace("\n", "\r\n"),
            "sep=;\nID;Full Name;Price;Born;;\n1;Li, 李;1.5;2027/1/2 0:00;;\n;;;;;\n2;;;;;",
            "born\tprice\tfull_name\tid\n2027-01-02\t1.50\tLi, 李\t1\n\\N\t\t\t2\n\n",
            "\"id\", \"full name\" ,price,born\n 1.0 , \"Li, 李\" ,1.50,2027-01-02\n\"2\",\"\",\"\",\"\"")) {
      Path file = Files.writeString(folder.resolve("people.csv"), saved);
      hive.execute("truncate table t");

      TableData.into(hive, "t").file(file).insert();

      assertThatRows(hive.query("select * from t"))
          .containsExactly(row(1, "Li, 李", 1.5, "2027-01-02"), row(2, null, null, null))
          .matchesFile(file);
    }
  }

  @Test
  void aFileWithoutAHeaderNeedsItsColumnsNamed() {
    hive.execute("create table t (id int, tags array<string>)");

    assertThatThrownBy(() -> TableData.into(hive, "t").resource("tags.tsv").insert())
        .hasMessageContaining("first line must name columns");
    TableData.into(hive, "t").columns("id", "tags").resource("tags.tsv").insert();

    assertThatRows(hive.query("select * from t"))
        .containsExactly(row(1, List.of("a", "b")))
        .matchesResource("tags-expected.csv");
  }

  @Test
  void anAmbiguousValueIsRefusedWithItsLine() throws IOException {
    hive.execute("create table t (price double, born date)");
    Path file =
        Files.writeString(folder.resolve("t.csv"), "price;born\n1,234;\n;01/02/2027\n1e999;\n");

    assertThatThrownBy(() -> TableData.into(hive, "t").file(file).insert())
        .hasMessageContaining("t.csv, line 2, column price: \"1,234\" does not fit double")
        .hasMessageContaining("t.csv, line 4, column price: \"1e999\" does not fit double")
        .hasMessageContaining(
            "t.csv, line 3, column born: \"01/02/2027\" does not fit date. Write it as 2027-01-31.");
  }
}
