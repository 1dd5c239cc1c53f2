package io.howdah.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CliIT extends InTemporaryHive {
  @Test
  void takesTheHiveCommandsFlags() throws IOException {
    hive.execute("create database sales");
    Path init = write("init.hql", "set hivevar:c=3");
    Path main =
        write(
            "main.hql",
            "select current_database() db, '${a}${b}${c}${hiveconf:d}' text, null nothing, array('x') items");

    int exit =
        hive.cli(
            "--database",
            "sales",
            "-d",
            "a=1=",
            "--hivevar",
            "b=2",
            "-i",
            init.toString(),
            "-hiveconf",
            "d=4",
            "--hiveconf",
            "hive.cli.print.header=true",
            "-f",
            main.toString());

    assertThat(exit).isZero();
    assertThat(printed()).isEqualTo("db\ttext\tnothing\titems\nsales\t1=234\tNULL\t[\"x\"]\n");
    assertThat(info.toString(UTF_8))
        .containsPattern("Time taken: [\\d.]+ seconds, Fetched: 1 row\\(s\\)");
  }

  @Test
  void leavesTheSessionAsItWas() {
    hive.cli(
        "-v",
        "-S",
        "-e",
        "create database other; use other; set hivevar:a=1; set hive.cli.print.header=true");
    out.reset();

    hive.execute("select current_database()");

    assertThat(printed()).isEqualTo("default\n");
    assertThat(info.toString(UTF_8)).contains("Time taken");
    assertThat(failureOf("select ${a}")).hasMessageContaining("no value");
  }

  @Test
  void silentPrintsRowsOnlyAndVerboseEchoes() {
    assertThat(hive.cli("-S", "-v", "-e", "-- a comment first\nselect \"a\"")).isZero();

    assertThat(printed()).isEqualTo("select \"a\"\na\n");
    assertThat(info.toString(UTF_8)).isEmpty();
  }

  @Test
  void returnsTheHiveCommandsExitCodes() {
    assertThat(hive.cli("--nope")).isEqualTo(1);
    assertThat(hive.cli("-e", "select 1", "-f", "x.hql")).isEqualTo(2);
    assertThat(hive.cli("-f", folder.resolve("missing.hql").toString())).isEqualTo(3);
    assertThat(hive.cli("-S", "-e", "select * from nope")).isEqualTo(17);
    assertThat(hive.cli("-S", "-e", "selec 1")).isEqualTo(64);
    assertThat(err.toString(UTF_8))
        .contains("--nope", "missing.hql", "there is no table nope", "not valid HQL");
  }

  @Test
  void goesOnAfterAnErrorIfHivesSettingSaysSo() {
    assertThat(hive.cli("--hiveconf", "hive.cli.errors.ignore=true", "-e", "selec 1; select 2"))
        .isZero();

    assertThat(printed()).isEqualTo("2\n");
  }
}
