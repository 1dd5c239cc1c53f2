package io.howdah.hive.internal;

import io.howdah.hive.HiveColumn;
import io.howdah.hive.HiveRow;
import io.howdah.hive.internal.rows.JavaValues;
import io.howdah.hive.internal.rows.Row;
import io.howdah.hive.internal.rows.Schema;
import io.howdah.hive.internal.script.Statement;
import io.howdah.internal.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.common.cli.EscapeCRLFHelper;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.DriverState;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.SerDeUtils;

/** One statement in Hive's driver, from its compilation to its last row. */
final class Query implements Result {
  private static final int BATCH = 1000;
  private static final Pattern CHANGES_ROWS = Pattern.compile("(?i)(merge|update|delete)\\s");

  /** Hive pads the cells of these with spaces, to line them up on a terminal. */
  private static final Pattern PADDED = Pattern.compile("(?i)(desc|describe|show\\s+columns)\\s");

  private final Statement statement;
  private final EmbeddedState state;
  private final IDriver driver;
  private final Set<Query> open;
  private final long start = System.nanoTime();
  private Duration took = Duration.ZERO;
  private Schema schema = new Schema(List.of());
  private long fetched;

  private Query(Statement statement, EmbeddedState state, HiveConf conf, Set<Query> open) {
    this.statement = statement;
    this.state = state;
    this.open = open;
    this.driver =
        DriverFactory.newDriver(
            new QueryState.Builder()
                .withGenerateNewQueryId(true)
                .withHiveConf(conf)
                .nonIsolated()
                .build(),
            null);
    open.add(this);
  }

  /**
   * Compiles and runs the text.
   *
   * @param typed whether the rows are wanted as Java values, and not as text
   * @param open holds the query until it is closed
   */
  static Query run(
      Statement statement, String text, EmbeddedState state, boolean typed, Set<Query> open)
      throws CommandProcessorException {
    Query query = new Query(statement, state, settings(text, state, typed), open);
    boolean compiled = false;
    try {
      query.driver.compileAndRespond(text);
      compiled = true;
      if (typed) {
        BinaryResults.whereNeeded(query.driver);
      }
      query.execute();
      return query;
    } catch (CommandProcessorException | RuntimeException e) {
      query.close();
      if (!compiled && Transactions.cure(state.getConf(), e)) {
        state.execution().forgetFailures();
        return run(statement, text, state, typed, open);
      }
      throw e;
    }
  }

  private static HiveConf settings(String text, EmbeddedState state, boolean typed) {
    HiveConf conf = new HiveConf(state.getConf());
    // The variables are filled in already, and Hive's substitution would log the result.
    conf.setBoolVar(ConfVars.HIVE_VARIABLE_SUBSTITUTE, false);
    if (!state.execution().mask(text).equals(text)) {
      String theirs = conf.getVar(ConfVars.QUERY_REDACTOR_HOOKS);
      conf.setVar(
          ConfVars.QUERY_REDACTOR_HOOKS,
          SecretRedactor.class.getName() + (theirs.isBlank() ? "" : "," + theirs));
    }
    if (typed) {
      conf.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, JavaValues.class.getName());
    }
    // MapReduce's map joins lose the row ids that these statements need.
    if (CHANGES_ROWS.matcher(text).lookingAt()
        && conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE).equals("mr")) {
      conf.setBoolVar(ConfVars.HIVE_CONVERT_JOIN, false);
    }
    return conf;
  }

  private void execute() throws CommandProcessorException {
    Execution execution = state.execution();
    execution.planned(Utilities.getNumClusterJobs(driver.getPlan().getRootTasks()));
    try (var unused = execution.onStop(DriverState.getDriverState()::abort)) {
      driver.run();
    }
    took = Threads.since(start);
    driver.setMaxRows(BATCH);
    schema =
        new Schema(
            fields().stream()
                .map(field -> HiveColumn.of(field.getName(), field.getType()))
                .toList());
  }

  private List<FieldSchema> fields() {
    return Objects.requireNonNullElse(driver.getSchema().getFieldSchemas(), List.of());
  }

  @Override
  public List<HiveColumn> columns() {
    return schema.columns();
  }

  @Override
  public List<HiveRow> next() {
    List<HiveRow> rows = new ArrayList<>();
    boolean padded = PADDED.matcher(statement.written()).lookingAt();
    for (Object row : HiveDiagnoses.guard(statement, state, this::fetch)) {
      // EXPLAIN has no fetch task, and gives lines of text.
      Object[] values = row instanceof Object[] columns ? columns : new Object[] {row};
      if (padded) {
        Arrays.setAll(
            values, i -> values[i] instanceof String text ? text.stripTrailing() : values[i]);
      }
      rows.add(new Row(schema, values));
    }
    return rows;
  }

  /** Prints the rows as the hive command does. */
  void print() throws IOException {
    HiveConf conf = state.getConf();
    if (conf.getBoolVar(ConfVars.HIVE_CLI_PRINT_HEADER) && !fields().isEmpty()) {
      state
          .console()
          .printRow(fields().stream().map(FieldSchema::getName).collect(Collectors.joining("\t")));
    }
    boolean escape = conf.getBoolVar(ConfVars.HIVE_CLI_PRINT_ESCAPE_CRLF);
    for (List<Object> rows = fetch(); !rows.isEmpty(); rows = fetch()) {
      for (Object row : rows) {
        state.console().printRow(escape ? EscapeCRLFHelper.escapeCRLF((String) row) : (String) row);
      }
      state.console().flush();
    }
    SessionState.getConsole()
        .printInfo(
            "Time taken: "
                + took.toMillis() / 1000.0
                + " seconds"
                + (fetched == 0 ? "" : ", Fetched: " + fetched + " row(s)"));
  }

  private List<Object> fetch() throws IOException {
    List<Object> rows = new ArrayList<>();
    boolean more = open.contains(this);
    try (var unused = state.execution().interruptOnStop()) {
      while (more && rows.isEmpty()) {
        more = driver.getResults(rows);
      }
    }
    fetched += rows.size();
    if (rows.isEmpty() || !more) {
      close();
    }
    return rows;
  }

  @Override
  public void close() {
    if (open.remove(this)) {
      driver.close();
    }
  }
}
