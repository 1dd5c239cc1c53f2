package com.example.hive;

import static io.howdah.hive.testkit.RowsAssert.assertThatRows;
import static io.howdah.hive.testkit.RowsAssert.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import io.howdah.hive.HiveRun;
import io.howdah.hive.HiveScript;
import io.howdah.hive.testkit.TableData;
import io.howdah.hive.testkit.WithHive;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@WithHive(scripts = "hive/schema.hql", now = "2027-01-02T08:00", timeZone = "Europe/Oslo")
class RevenueIT {
  @Test
  void sumsTodaysOrders(EmbeddedHive hive) {
    TableData.into(hive, "orders")
        .row("ada", 10.5, "2027-01-02")
        .resource("hive/orders.csv")
        .insert();

    assertThatRows(
            hive.query(
                "select buyer, sum(price) from orders where dt = current_date group by buyer"))
        .containsExactlyInAnyOrder(row("ada", 12), row("bob", 3));
  }

  @Test
  void readsRecordsAndStreams(EmbeddedHive hive) {
    TableData.into(hive, "orders").resource("hive/orders.csv").insert();
    List<String> seen = new ArrayList<>();

    record Order(String buyer, BigDecimal price) {}
    List<Order> orders =
        hive.query(Order.class, "select * from orders where buyer in (?)", List.of("bob", "eve"));
    try (Stream<HiveRow> rows = hive.stream("select * from orders")) {
      rows.forEach(row -> seen.add(row.getString("buyer")));
    }

    assertThat(orders).containsExactly(new Order("bob", new BigDecimal("3.00")));
    assertThat(seen).containsExactlyInAnyOrder("ada", "ada", "bob");
  }

  @Test
  void runsAScriptInTheBackground(EmbeddedHive hive) {
    TableData.into(hive, "orders").resource("hive/orders.csv").insert();

    HiveScript script =
        HiveScript.builder()
            .resource("hive/revenue.hql")
            .hivevar("day", "2027-01-01")
            .timeLimit(Duration.ofMinutes(30))
            .build();
    HiveRun run = hive.submit(script);
    run.await();

    assertThatRows(hive.query("select * from revenue")).containsExactly(row(100));
  }

  @Test
  void readsAsAMemberOfAGroup(EmbeddedHive temporary) {
    ClusterConfig cluster =
        temporary.config().toBuilder().set("hive.security.authorization.enabled", "true").build();
    try (EmbeddedHive hive =
        EmbeddedHive.builder(cluster).groups(user -> List.of(user, "analysts")).open()) {
      hive.execute("grant select on table orders to group analysts");
      assertThat(hive.query("select * from orders")).isEmpty();
    }
  }
}
