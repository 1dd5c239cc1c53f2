package io.howdah.hive.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;
import org.apache.hadoop.fs.shell.PathData;

/**
 * Runs {@code dfs} with Hadoop's own commands. Hive's processor would replace {@code System.out},
 * and {@code FsShell} would print errors to the console and reset the JVM's security settings.
 */
final class DfsCommand {
  private static final int PEEK = 1024;

  private final EmbeddedState state;

  DfsCommand(EmbeddedState state) {
    this.state = state;
  }

  void run(String line) throws IOException {
    StringMatcherFactory matchers = StringMatcherFactory.INSTANCE;
    String[] words =
        new StringTokenizer(line, matchers.splitMatcher(), matchers.quoteMatcher()).getTokenArray();
    String name = words.length == 0 ? "" : words[0];
    if (name.equals("-head") || name.equals("-tail")) {
      peek(words);
      return;
    }
    CommandFactory commands = new CommandFactory(state.getConf());
    commands.registerCommands(FsCommand.class);
    Command command = commands.getInstance(name);
    if (command == null) {
      throw new HowdahException(
          "dfs has no command \""
              + name
              + "\". It has "
              + String.join(" ", commands.getNames())
              + ".");
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    command.out = state.out;
    command.err = new PrintStream(errors, true, UTF_8);
    int code = command.run(Arrays.copyOfRange(words, 1, words.length));
    String said = errors.toString(UTF_8).strip();
    if (code != 0) {
      throw new HowdahException(("dfs ended with code " + code + ". " + said).strip());
    }
    said.lines().forEach(state.err::println);
  }

  /** Hadoop's own two print to System.out, whatever stream they are given. */
  private void peek(String[] words) throws IOException {
    if (words.length != 2) {
      throw new HowdahException("dfs " + words[0] + " takes one file, and no option.");
    }
    PathData file = new PathData(words[1], state.getConf());
    try (FSDataInputStream in = file.fs.open(file.path)) {
      in.seek(words[0].equals("-tail") ? Math.max(0, file.stat.getLen() - PEEK) : 0);
      state.out.writeBytes(in.readNBytes(PEEK));
    }
  }
}
