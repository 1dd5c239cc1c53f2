package io.howdah.benchmarks.hive;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.data.InsertIntoTable;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.extension.ExtendWith;

/** The cases as HiveRunner tests, which the benchmark compiles with Java 8. */
@ExtendWith(HiveRunnerExtension.class)
public class HiveRunnerTests {
  @HiveSQL(files = {})
  private HiveShell shell;

  public static void main(String[] args) {
    Cases.launch(HiveRunnerTests.class);
  }

  @RepeatedTest(Cases.COUNT)
  void run(RepetitionInfo repetition) {
    Cases.run(
        repetition.getCurrentRepetition(),
        shell::execute,
        (table, rows) -> {
          String[] name = (table.contains(".") ? table : "default." + table).split("\\.");
          InsertIntoTable insert = shell.insertInto(name[0], name[1]).withAllColumns();
          rows.forEach(insert::addRow);
          insert.commit();
        },
        query ->
            shell.executeStatement(query).stream()
                .map(Arrays::asList)
                .collect(Collectors.toList()));
  }
}
