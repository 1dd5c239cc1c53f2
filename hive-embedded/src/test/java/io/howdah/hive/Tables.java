package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What must work with either engine, in any place. */
final class Tables {
  private Tables() {}

  static void checkFormatsAndQueries(EmbeddedHive hive) {
    hive.execute(
        """
        create table plain (id int, name string);
        insert into plain values (1, 'a'), (2, 'b'), (3, 'c');
        create table columnar (id int) partitioned by (name string) stored as orc;
        create table striped (id int, name string) stored as parquet;
        create table framed (id int, name string) stored as avro;
        from plain
          insert into columnar select id, name
          insert into striped select id * 10, name
          insert into framed select id * 100, name;
        create view joined as
          select c.name, c.id + s.id + f.id total
          from columnar c join striped s on c.name = s.name join framed f on c.name = f.name""");

    assertThat(
            hive.query(
                "select name, total, rank() over (order by total desc) from joined where name < 'c' order by name"))
        .extracting(HiveRow::values)
        .containsExactly(List.of("a", 111, 2), List.of("b", 222, 1));
  }

  static void checkTransactions(EmbeddedHive hive) {
    hive.execute(
        """
        create table stock (id int, name string) stored as orc tblproperties ('transactional'='true');
        insert into stock values (1, 'a'), (2, 'b'), (3, 'c');
        update stock set name = 'updated' where id = 1;
        delete from stock where id = 2;
        merge into stock using (select 3 id union all select 4) s on stock.id = s.id
          when matched then update set name = 'merged'
          when not matched then insert values (s.id, 'new')""");

    assertThat(hive.query(String.class, "select concat(id, name) from stock"))
        .containsExactlyInAnyOrder("1updated", "3merged", "4new");
  }
}
