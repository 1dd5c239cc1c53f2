package io.howdah.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsIT extends InTemporaryHive {
  enum Status {
    OPEN,
    PAID
  }

  record Item(String name, int unitCount) {}

  record Order(long orderId, Status status, List<Item> items, Optional<BigDecimal> total) {}

  /** Hive reads a simple query's rows from the table, and any other's from a job's output. */
  @ParameterizedTest
  @ValueSource(strings = {"", " order by 1"})
  void everyTypeArrivesAsItsJavaValue(String ending) throws IOException {
    lines("two", "a", "b");
    HiveRows rows =
        hive.query(
            """
            select line, cast(null as int) nothing, 'NULL' word, '\\\\N' marker, 'a\\tb\\nc\\r\\001' odd,
              1Y tiny, 2S small, 3L big, cast(1.5 as float) f, true yes, cast(1.5 as decimal(10,2)) price,
              date '1500-01-02' old, timestamp '2027-01-02 03:04:05.123456789' stamp,
              timestamplocaltz '2027-01-02 03:04:05 UTC' moment, unhex('00ff0a') bytes, cast('x' as varchar(3)) v,
              interval '1-2' year to month months, interval '90' minute minutes,
              array(1, null) numbers, array(substr(line, 5)) blank, map('k', array('a,b')) nested,
              named_struct('name', line, 'since', date '2027-01-02') person
            from two"""
                + ending);

    HiveRow row = rows.get(0);
    assertThat(row.values())
        .containsExactly(
            "a",
            null,
            "NULL",
            "\\N",
            "a\tb\nc\r\001",
            (byte) 1,
            (short) 2,
            3L,
            1.5f,
            true,
            new BigDecimal("1.50"),
            LocalDate.of(1500, 1, 2),
            LocalDateTime.parse("2027-01-02T03:04:05.123456789"),
            Instant.parse("2027-01-02T03:04:05Z"),
            new byte[] {0, -1, 10},
            "x",
            Period.of(1, 2, 0),
            Duration.ofMinutes(90),
            Arrays.asList(1, null),
            List.of(""),
            Map.of("k", List.of("a,b")),
            Map.of("name", "a", "since", LocalDate.of(2027, 1, 2)));
    assertThat(rows.get(1).getMap("person").get("name")).isEqualTo("b");
    assertThat(rows.columns())
        .contains(HiveColumn.of("price", "decimal(10,2)"), HiveColumn.of("numbers", "array<int>"));
    assertThat(row.getLong("TINY")).isEqualTo(1);
    assertThat(row.getDouble("f")).isEqualTo(1.5);
    assertThat(row.getDecimal("price")).isEqualTo("1.50");
    assertThat(row.getDate("old")).isEqualTo("1500-01-02");
    assertThatThrownBy(() -> row.getInt("nothing"))
        .hasMessageContaining("NULL")
        .hasMessageContaining("Integer");
    assertThatThrownBy(() -> row.getInt("price")).hasMessageContaining("1.50 does not fit");
    assertThatThrownBy(() -> hive.query(Double.class, "select 9007199254740993L"))
        .hasMessageContaining("does not fit Double");
    assertThatThrownBy(() -> row.get("prize")).hasMessageContaining("no column prize");
  }

  @Test
  void anEmptyResultHasItsSchema() {
    HiveRows rows = hive.query("create table t (a int, b string); select * from t");

    assertThat(rows).isEmpty();
    assertThat(rows.columns())
        .containsExactly(HiveColumn.of("a", "int"), HiveColumn.of("b", "string"));
  }

  @Test
  void aNameThatTwoColumnsShareNeedsItsTable() throws IOException {
    lines("l", "x");
    HiveRow row = hive.query("select * from l a left join l b on a.line != b.line").get(0);

    assertThat(row.get("a.line")).isEqualTo("x");
    assertThat(row.isNull("b.line")).isTrue();
    assertThatThrownBy(() -> row.get("line")).hasMessageContaining("more than one column line");
  }

  @Test
  void rowsBecomeRecords() {
    List<Order> orders =
        hive.query(
            Order.class,
            "select 7 order_id, 'paid' status, cast(null as decimal(5,2)) total,"
                + " array(named_struct('name', 'tea', 'unit_count', 2)) items");

    assertThat(orders)
        .containsExactly(new Order(7, Status.PAID, List.of(new Item("tea", 2)), Optional.empty()));
  }

  @Test
  void showExplainAndSetGiveRowsToo() {
    hive.execute("create table t (a int); set my.key=1");

    assertThat(hive.query(String.class, "show tables")).containsExactly("t");
    assertThat(hive.query("describe t").get(0).getString("data_type")).isEqualTo("int");
    assertThat(hive.query(String.class, "explain select * from t"))
        .anyMatch(line -> line.contains("TableScan"));
    assertThat(hive.query(String.class, "set my.key")).containsExactly("my.key=1");
  }

  @Test
  void aParameterIsAValueWhateverItHolds() {
    List<Object> values =
        new ArrayList<>(
            List.of(
                "'; drop table t; --",
                "${day}",
                "${system:user.name}",
                "\\",
                "\\%_",
                "?",
                "",
                "\0" + "1",
                "中文 😀",
                Integer.MIN_VALUE,
                Long.MIN_VALUE,
                5L,
                (byte) -128,
                1e-300,
                Double.NaN,
                0.1f,
                false,
                new BigDecimal("-12.5"),
                LocalDate.of(2027, 1, 2),
                LocalDateTime.of(2027, 1, 2, 3, 4),
                Instant.ofEpochSecond(1, 5),
                List.of("a", "'"),
                Map.of("k", 1)));
    Random random = new Random(4);
    String alphabet = "'\"\\`;?${}-/*%_un0 \t\r\n\u001a";
    for (int i = 0; i < 200; i++) {
      values.add(
          random
              .ints(6, 0, alphabet.length())
              .mapToObj(at -> alphabet.substring(at, at + 1))
              .collect(Collectors.joining()));
    }
    String select = "select " + String.join(", ", Collections.nCopies(values.size(), "?"));

    List<Object> back = hive.query(select, values.toArray()).get(0).values();
    assertThat(
            IntStream.range(0, values.size())
                .filter(i -> !values.get(i).equals(back.get(i)))
                .mapToObj(i -> values.get(i) + " became " + back.get(i)))
        .isEmpty();
    assertThat(hive.query("select 1-? a, ? b, ? c", -1, new byte[] {1}, null).get(0).values())
        .containsExactly(2, new byte[] {1}, null);
  }

  @Test
  void parametersFillListsLimitsAndInserts() {
    hive.execute(
        "create table t (a string) stored as orc; insert into t values (?), (?), (?)",
        "it's\n\\",
        "b",
        "c");

    assertThat(
            hive.query(
                String.class,
                "select a from t where a in (?) limit ?",
                List.of("it's\n\\", "c"),
                5L))
        .containsExactly("it's\n\\", "c");
  }

  @Test
  void aStreamIsReadInBatchesWhileOtherStatementsRun() throws IOException {
    lines("many", IntStream.range(0, 2500).mapToObj(String::valueOf).toArray(String[]::new));

    try (Stream<Integer> numbers =
        hive.stream(Integer.class, "select cast(line as int) from many")) {
      Iterator<Integer> next = numbers.iterator();
      int sum = next.next();
      assertThat(hive.query(Integer.class, "select 1")).containsExactly(1);
      while (next.hasNext()) {
        sum += next.next();
      }
      assertThat(sum).isEqualTo(2499 * 2500 / 2);
    }
  }

  @Test
  void aResultPastTheLimitIsRefusedAndNotCut() {
    ClusterConfig small = hive.config().toBuilder().set("howdah.read.limit", "1000").build();
    try (EmbeddedHive second = EmbeddedHive.open(small)) {
      assertThatThrownBy(() -> second.query("select repeat('x', 2000)"))
          .hasMessageContaining("stream()");
      assertThatThrownBy(() -> second.query("set -v")).hasMessageContaining("execute()");
    }
  }

  @Test
  void aFailingOutputStreamFailsTheStatement() throws IOException {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int one) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    try (EmbeddedHive plain = EmbeddedHive.builder(hive.config()).out(full).open();
        EmbeddedHive hidden =
            EmbeddedHive.builder(hive.config()).out(new PrintStream(full, false, UTF_8)).open()) {
      assertThatThrownBy(() -> plain.execute("select 1; create table later (a int)"))
          .hasMessageContaining("could not be written")
          .hasMessageContaining("No space left");
      assertThat(hidden.cli("-e", "select 1")).isEqualTo(1);
      assertThat(plain.query("show tables")).isEmpty();
    }
  }

  @Test
  void theClockAndTheZoneCanBeFixed() throws IOException {
    lines("seconds", "0");
    Clock clock = Clock.fixed(Instant.parse("2027-01-01T20:00:00Z"), ZoneId.of("Asia/Shanghai"));
    try (EmbeddedHive fixed = EmbeddedHive.builder(hive.config()).clock(clock).open()) {
      String query =
          "select current_date, current_timestamp, from_unixtime(cast(line as bigint)) from seconds order by 3";

      assertThat(fixed.query(query).get(0).values())
          .containsExactly(
              LocalDate.of(2027, 1, 2), LocalDateTime.of(2027, 1, 2, 4, 0), "1970-01-01 08:00:00");
    }
  }
}
