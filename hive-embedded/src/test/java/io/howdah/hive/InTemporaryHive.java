package io.howdah.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty Hive, and what it printed. */
abstract class InTemporaryHive {
  final ByteArrayOutputStream out = new ByteArrayOutputStream();
  final ByteArrayOutputStream info = new ByteArrayOutputStream();
  final ByteArrayOutputStream err = new ByteArrayOutputStream();
  @TempDir Path folder;
  EmbeddedHive hive;

  @BeforeEach
  void open() {
    hive = EmbeddedHive.temporaryBuilder().out(out).info(info).err(err).open();
  }

  @AfterEach
  void close() {
    hive.close();
  }

  /** What was printed since the last call. */
  String printed() {
    String text = out.toString(UTF_8);
    out.reset();
    return text;
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Makes a table of one column, named line, without a job. */
  void lines(String table, String... lines) throws IOException {
    hive.execute(
        "create table " + table + " (line string); load data local inpath ? into table " + table,
        write(table + ".txt", String.join("\n", lines)).toString());
  }

  HqlException failureOf(String hql) {
    return catchThrowableOfType(HqlException.class, () -> hive.execute(hql));
  }
}
