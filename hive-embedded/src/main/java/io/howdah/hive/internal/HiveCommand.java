package io.howdah.hive.internal;

import io.howdah.HowdahException;
import io.howdah.hive.HqlException;
import io.howdah.hive.internal.script.Literals;
import io.howdah.hive.internal.script.ScriptText;
import io.howdah.hive.internal.script.Splitter;
import io.howdah.hive.internal.script.Statement;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.HelpFormatter;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.ParseException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code hive} command's flags and exit codes. Hive's own parser turns each {@code --hiveconf}
 * into a system property, and prints to the console.
 */
final class HiveCommand {
  private static final int BAD_FLAGS = 1;
  private static final int BAD_USE = 2;
  private static final int NO_FILE = 3;

  private final org.apache.commons.cli.Options flags =
      new org.apache.commons.cli.Options()
          .addOption("e", true, "run this HQL")
          .addOption("f", true, "run this file")
          .addOption("i", true, "run this file first, silently")
          .addOption("S", "silent", false, "print rows only")
          .addOption("v", "verbose", false, "print each statement before it runs")
          .addOption("d", "define", true, "a variable, as name=value")
          .addOption(null, "hivevar", true, "a variable, as name=value")
          .addOption(null, "hiveconf", true, "a setting, as name=value")
          .addOption(null, "database", true, "the database to use")
          .addOption("H", "help", false, "print this");

  private final EmbeddedCliDriver driver;
  private final EmbeddedState state;

  HiveCommand(EmbeddedCliDriver driver) {
    this.driver = driver;
    this.state = driver.state();
  }

  int run(String[] arguments) throws IOException {
    CommandLine line;
    try {
      line = parse(arguments);
    } catch (ParseException e) {
      return usage(e.getMessage(), BAD_FLAGS);
    }
    if (line.hasOption('H')) {
      return usage(null, BAD_USE);
    } else if (line.hasOption('e') == line.hasOption('f')) {
      return usage("Give either -e or -f. There is no interactive shell.", BAD_USE);
    }
    Map<String, String> variables = pairs(line, "define");
    variables.putAll(pairs(line, "hivevar"));
    String database = state.getCurrentDatabase();
    try (Scope scope = Scope.of(state, variables, pairs(line, "hiveconf"))) {
      try {
        return runScripts(line);
      } finally {
        scope.takeInAllChanges();
        state.setIsVerbose(false);
        state.setCurrentDatabase(database);
      }
    }
  }

  private CommandLine parse(String[] arguments) throws ParseException {
    // Scripts often start with a comment, which the parser would take for a flag.
    String[] guarded = arguments.clone();
    for (int i = 1; i < guarded.length; i++) {
      if (arguments[i - 1].equals("-e")) {
        guarded[i] = " " + arguments[i];
      }
    }
    CommandLine line =
        DefaultParser.builder()
            .setStripLeadingAndTrailingQuotes(false)
            .build()
            .parse(flags, guarded);
    if (!line.getArgList().isEmpty()) {
      throw new ParseException("Unexpected argument: " + line.getArgList().get(0));
    }
    for (Option option : line.getOptions()) {
      if (String.valueOf(option.getLongOpt()).matches("define|hivevar|hiveconf")
          && option.getValue().indexOf('=') < 1) {
        throw new ParseException("--" + option.getLongOpt() + " takes name=value");
      }
    }
    return line;
  }

  private int runScripts(CommandLine line) {
    List<ScriptText> first = new ArrayList<>();
    ScriptText main;
    try {
      values(line, "database")
          .forEach(name -> first.add(ScriptText.of("use " + Literals.identifier(name))));
      values(line, "i").forEach(file -> first.add(ScriptText.ofFile(Path.of(file))));
      main =
          line.hasOption('e')
              ? ScriptText.of(line.getOptionValue('e'))
              : ScriptText.ofFile(Path.of(line.getOptionValue('f')));
    } catch (HowdahException e) {
      state.err.println(e.getMessage());
      return NO_FILE;
    }
    try {
      boolean silent = line.hasOption('S') || state.getIsSilent();
      state.setIsVerbose(line.hasOption('v'));
      state.setIsSilent(true);
      if (first.stream().allMatch(this::runToEnd)) {
        state.setIsSilent(silent);
        runToEnd(main);
      }
      return 0;
    } catch (HqlException e) {
      state.err.println(e.getMessage());
      // A process can hand back one byte of Hive's code.
      int code =
          e.getCause() instanceof CommandProcessorException hives
              ? hives.getResponseCode() & 0xFF
              : 0;
      return code == 0 ? 1 : code;
    }
  }

  private boolean runToEnd(ScriptText script) {
    List<Statement> statements = Splitter.split(script);
    return driver.run(statements, statements.size());
  }

  private static List<String> values(CommandLine line, String flag) {
    return line.hasOption(flag) ? List.of(line.getOptionValues(flag)) : List.of();
  }

  private static Map<String, String> pairs(CommandLine line, String flag) {
    Map<String, String> pairs = new HashMap<>();
    values(line, flag).stream()
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> pairs.put(pair[0], pair[1]));
    return pairs;
  }

  private int usage(@Nullable String problem, int code) throws IOException {
    Optional.ofNullable(problem).ifPresent(state.err::println);
    StringWriter text = new StringWriter();
    new HelpFormatter().printHelp(new PrintWriter(text), 80, "hive", null, flags, 1, 3, null);
    state.out.print(text);
    state.console().flush();
    return code;
  }
}
