package com.example.hive;

import com.example.Example;
import io.howdah.ClusterConfig;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import io.howdah.testkit.MiniService;
import java.util.List;

/** Runs HQL on the cluster of {@code howdah.properties}, or else on a mini cluster. */
public final class WordReport {
  private WordReport() {}

  public static void main(String[] args) {
    Example.run(
        cluster -> report(cluster).forEach(System.out::println),
        MiniService.METASTORE,
        MiniService.YARN);
  }

  static List<String> report(ClusterConfig cluster) {
    try (EmbeddedHive hive = EmbeddedHive.open(cluster)) {
      hive.execute("create temporary table words (freq int, word string)");
      hive.execute("insert into words values (11, 'and'), (3, ?)", "it's");
      List<HiveRow> rows = hive.query("select word, freq from words where freq > ?", 10);
      return rows.stream().map(row -> row.getString("word") + " " + row.getInt("freq")).toList();
    }
  }
}
