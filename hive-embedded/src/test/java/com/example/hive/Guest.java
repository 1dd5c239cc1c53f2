package com.example.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * An application that knows nothing of Hive's needs. It prints one line, and does not call exit.
 */
public final class Guest {
  private Guest() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Properties before = (Properties) System.getProperties().clone();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    WordsProgram.run(EmbeddedHive.temporaryBuilder(), folder);

    try (EmbeddedHive hive = EmbeddedHive.temporary()) {
      // 400 MB of text, in a heap of 256.
      String million =
          "select a.pos * 1000 + b.pos id, repeat('x', 400) filler from (select 1) one"
              + " lateral view posexplode(split(space(999), ' ')) a"
              + " lateral view posexplode(split(space(999), ' ')) b";
      hive.execute("create table big stored as orc as " + million);
      try (Stream<HiveRow> rows = hive.stream("select * from big")) {
        assertThat(
                rows.mapToLong(row -> row.getLong("id") + row.getString("filler").length()).sum())
            .isEqualTo(999_999L * 1_000_000 / 2 + 400L * 1_000_000);
      }
      assertThatThrownBy(() -> hive.execute("dfs -ls /no/such/folder"))
          .hasMessageContaining("No such file");
      assertThat(hive.cli("--hiveconf", "my.key=1", "-e", "exit")).isZero();
    }
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(loader);
    assertThat(System.getProperties().keySet())
        .filteredOn(key -> !before.containsKey(key))
        .noneMatch(key -> key.toString().matches("(derby|hive|my)\\..*"));
    System.out.println("done");
  }
}
