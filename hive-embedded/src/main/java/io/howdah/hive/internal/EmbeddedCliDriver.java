package io.howdah.hive.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.hive.HqlException;
import io.howdah.hive.internal.script.ScriptText;
import io.howdah.hive.internal.script.Splitter;
import io.howdah.hive.internal.script.Statement;
import io.howdah.hive.internal.script.Variables;
import io.howdah.internal.config.Keys;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive's {@link CliDriver}, fit for a host application: it never exits the JVM, splits scripts
 * correctly, and throws what went wrong. Used on the session's thread only.
 */
final class EmbeddedCliDriver extends CliDriver {
  private static final int DEEPEST_SOURCE = 32;
  private static final ConfVars SUBSTITUTE = ConfVars.HIVE_VARIABLE_SUBSTITUTE;

  private final EmbeddedState state;
  private final HiveConf initial;
  private final Set<Query> openResults = new HashSet<>();
  private int depth;

  private interface Command {
    void run() throws Exception;
  }

  EmbeddedCliDriver(EmbeddedState state) {
    this.state = state;
    this.initial = new HiveConf(state.getConf());
  }

  EmbeddedState state() {
    return state;
  }

  @Override
  public CommandProcessorResponse processCmd(String command) {
    run(Splitter.split(ScriptText.of(command)), 1);
    return new CommandProcessorResponse();
  }

  @Override
  public CommandProcessorResponse processLine(String line, boolean allowInterrupting) {
    return processCmd(line);
  }

  /**
   * Runs statements and prints their rows. Returns false if one of them was an {@code exit}.
   *
   * @param total of how many these are the first, for the progress
   */
  boolean run(List<Statement> statements, int total) {
    for (int i = 0; i < statements.size(); i++) {
      if (depth == 0) {
        state.execution().statementBegins(i, total);
      }
      Statement statement = statements.get(i);
      try {
        if (!HiveDiagnoses.guard(statement, state, () -> run(statement, prepare(statement)))) {
          return false;
        }
      } catch (HqlException e) {
        if (!state.getConf().getBoolVar(ConfVars.CLI_IGNORE_ERRORS)
            || state.execution().stoppedBecause().isPresent()) {
          throw e;
        }
        state.err.println(e.getMessage());
      }
    }
    return true;
  }

  /** Runs a statement, and leaves its rows to be read. A command's rows are its lines of output. */
  Result open(Statement statement) {
    return HiveDiagnoses.guard(
        statement,
        state,
        () -> {
          String text = prepare(statement);
          if (!isCommand(text)) {
            return Query.run(statement, text, state, true, openResults);
          }
          SessionStream out = state.out;
          PrintedLines printed = new PrintedLines(Keys.READ_LIMIT.count(state.options().config()));
          state.out = new SessionStream(printed, true, UTF_8.name());
          try {
            command(statement, text);
          } finally {
            state.out = out;
          }
          return Result.ofLines(printed.lines());
        });
  }

  private String prepare(Statement statement) {
    state.execution().checkNotStopped();
    state.execution().forgetFailures();
    state
        .execution()
        .log(statement.script().name() + ", line " + statement.line() + ": " + statement.shown());
    return Variables.fill(
            statement, state.getConf(), state.getHiveVariables(), state.execution()::hide)
        .strip();
  }

  private boolean run(Statement statement, String text) throws Exception {
    if (state.getIsVerbose()) {
      state.out.println(text);
    }
    boolean goOn = true;
    if (isCommand(text)) {
      goOn = command(statement, text);
    } else {
      try (Query query = Query.run(statement, text, state, false, openResults)) {
        query.print();
      }
    }
    state.console().flush();
    return goOn;
  }

  private static boolean isCommand(String text) {
    String[] words = text.split("\\s+", 3);
    return text.startsWith("!")
        || words[0].matches("(?i)exit|quit|source|")
        || (org.apache.hadoop.hive.ql.processors.HiveCommand.find(words) != null
            && !text.matches("(?is)reload\\s+functions?"));
  }

  private boolean command(Statement statement, String text) throws Exception {
    String[] words = text.split("\\s+");
    String rest = text.substring(words[0].length()).strip();
    switch (text.startsWith("!") ? "!" : words[0].toLowerCase(Locale.ROOT)) {
      case "exit", "quit" -> {
        return false;
      }
      case "source" -> {
        return source(statement, rest);
      }
      case "" -> {}
      case "!" -> shell(statement, text);
      case "dfs" -> new DfsCommand(state).run(rest);
      default -> {
        if (text.matches("(?is)reset(?!\\s+-d\\b).*")) {
          reset(rest);
        } else if (rest.isEmpty() || rest.equals("-v") || rest.contains(SUBSTITUTE.varname)) {
          // These show or change the setting that the others run without.
          process(words, rest);
        } else {
          unlogged(() -> process(words, rest));
        }
      }
    }
    return true;
  }

  private boolean source(Statement statement, String path) {
    if (depth == DEEPEST_SOURCE) {
      throw statement.refusal("scripts source each other in a circle.", "take this SOURCE out.");
    }
    List<Statement> sourced = Splitter.split(statement.script().source(path));
    depth++;
    try {
      return run(sourced, sourced.size());
    } finally {
      depth--;
    }
  }

  private void shell(Statement statement, String text) throws Exception {
    if (!state.options().shell()) {
      throw statement.refusal(
          "shell commands are off.",
          "if you trust the script, open the session with allowShell().");
    }
    unlogged(() -> processCmd1(text));
  }

  /** Hive's own RESET would take the values from a hive-site.xml on the classpath. */
  private void reset(String names) {
    Map<String, String> overridden = state.getOverriddenConfigurations();
    for (String key :
        names.isEmpty() ? List.copyOf(overridden.keySet()) : List.of(names.split("\\s+"))) {
      Scope.restore(key, initial, state.getConf());
      overridden.remove(key);
    }
  }

  /** Hive's substitution logs each text, and the variables have been filled in already. */
  private void unlogged(Command command) throws Exception {
    HiveConf conf = state.getConf();
    boolean before = conf.getBoolVar(SUBSTITUTE);
    conf.setBoolVar(SUBSTITUTE, false);
    try {
      command.run();
    } finally {
      conf.setBoolVar(SUBSTITUTE, before);
    }
  }

  /** Not through {@link #processCmd1}, which cuts a value at {@code --}. */
  private void process(String[] words, String rest) throws Exception {
    try (CommandProcessor processor = CommandProcessorFactory.get(words, state.getConf())) {
      String message = processor.run(rest).getMessage();
      if (message != null) {
        SessionState.getConsole().printInfo(message);
      }
    }
  }

  void closeResults() {
    List.copyOf(openResults).forEach(Query::close);
  }
}
