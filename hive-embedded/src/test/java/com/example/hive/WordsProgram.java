package com.example.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveRow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The program that the manual opens with. */
public final class WordsProgram {
  private WordsProgram() {}

  public static void run(EmbeddedHive.Builder builder, Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("etl.hql"),
            "create table daily (word string) partitioned by (dt string);\n"
                + "alter table daily add partition (dt='${day}');");
    ByteArrayOutputStream outputStream = new ByteArrayOutputStream();
    try (EmbeddedHive hive =
        builder.groups(user -> List.of(user, "analysts")).out(outputStream).open()) {
      hive.execute(
          "create table words (freq int, word string); insert into words values (11, 'and')");
      List<HiveRow> rows = hive.query("select word, freq from words where freq > ?", 10);
      int freq = rows.get(0).getInt("freq");
      String word = rows.get(0).getString("word");
      hive.runScript(script, Map.of("day", "2027-01-02"));
      int exit = hive.cli("-S", "-e", "select * from words");

      assertThat(List.of(freq, word, exit)).isEqualTo(List.of(11, "and", 0));
      assertThat(outputStream.toString(UTF_8)).isEqualTo("11\tand\n");
      assertThat(hive.query(String.class, "show partitions daily"))
          .containsExactly("dt=2027-01-02");
    }
  }
}
