package io.howdah.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnginesIT extends InTemporaryHive {
  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  void formatsPartitionsViewsJoinsWindowsAndTransactionsWork(String engine) {
    hive.execute("set hive.execution.engine=" + engine);

    assertThat(onTheConsole(() -> Tables.checkFormatsAndQueries(hive))).isEmpty();
    Tables.checkTransactions(hive);
    assertThat(hive.query(String.class, "select s.name from stock s join plain p on s.id = p.id"))
        .containsExactlyInAnyOrder("updated", "merged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "insert_only"})
  void transactionsComeOnForAnyStatementThatNeedsThem(String kind) {
    hive.execute(
        "create table t stored as orc tblproperties ('transactional'='true', 'transactional_properties'='"
            + kind
            + "') as select 1 a");

    try (EmbeddedHive other = EmbeddedHive.open(hive.config())) {
      assertThat(other.query(Integer.class, "select a from t")).containsExactly(1);
      assertThat(other.query(String.class, "select input__file__name from t").get(0))
          .contains("/delta_");
    }
  }

  @Test
  void aFailedTezTaskGivesItsOwnException() throws IOException {
    lines("words", "a", "boom");
    hive.execute(
        "set hive.execution.engine=tez; create temporary function shout as 'com.example.hive.Shout'");

    assertThat(failureOf("select shout(line) from words order by 1"))
        .hasMessageContaining("cannot shout boom");
  }

  @Test
  void everyBuiltInFunctionFitsIntoAPlan() {
    assertThat(FunctionRegistry.getFunctionNames())
        .hasSizeGreaterThan(300)
        .allSatisfy(
            name -> {
              FunctionInfo function = FunctionRegistry.getFunctionInfo(name);
              Object code =
                  function.isGenericUDF()
                      ? function.getGenericUDF()
                      : function.isGenericUDTF() ? function.getGenericUDTF() : name;
              assertThat(SerializationUtilities.serializeObject(new ArrayList<>(List.of(code))))
                  .isNotEmpty();
            });
  }

  @Test
  void oneSessionsLimitDoesNotEndAnothersInput() throws IOException {
    lines("many", IntStream.range(0, 200_000).mapToObj(String::valueOf).toArray(String[]::new));
    try (EmbeddedHive other = EmbeddedHive.open(hive.config())) {
      HiveRun limits =
          other.submit(
              "set hive.fetch.task.conversion=none;" + "select * from many limit 1;".repeat(4));

      for (int i = 0; i < 3; i++) {
        assertThat(hive.query(Long.class, "select count(line) from many"))
            .containsExactly(200_000L);
      }
      limits.await();
    }
  }

  private static String onTheConsole(Runnable work) {
    PrintStream console = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      work.run();
    } finally {
      System.setErr(console);
    }
    return printed.toString(UTF_8);
  }
}
