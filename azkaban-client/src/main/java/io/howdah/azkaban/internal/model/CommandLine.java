package io.howdah.azkaban.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.internal.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Azkaban's command lines. Only a space parts arguments, either kind of quote protects the other
 * kind, a backslash is plain text, and an argument that comes out empty is dropped.
 */
public final class CommandLine {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");

  /**
   * One argument.
   *
   * @param bare its text outside quotes
   * @param closed false if the line ended inside its quotes
   */
  public record Word(String text, String bare, boolean closed) {}

  private CommandLine() {}

  /** The arguments that the process gets. */
  public static List<String> split(String line) {
    return words(line).stream().map(Word::text).filter(text -> !text.isEmpty()).toList();
  }

  /** The arguments as they were written, with the empty ones that Azkaban drops. */
  public static List<Word> words(String line) {
    List<Word> words = new ArrayList<>();
    int at = 0;
    while (at < line.length()) {
      if (line.charAt(at) == ' ') {
        at++;
        continue;
      }
      StringBuilder text = new StringBuilder();
      StringBuilder bare = new StringBuilder();
      boolean closed = true;
      for (; at < line.length() && line.charAt(at) != ' '; at++) {
        char c = line.charAt(at);
        if (c == '\'' || c == '"') {
          int close = line.indexOf(c, at + 1);
          closed = close >= 0;
          int end = closed ? close : line.length();
          text.append(line, at + 1, end);
          at = end;
        } else {
          text.append(c);
          bare.append(c);
        }
      }
      words.add(new Word(text.toString(), bare.toString(), closed));
    }
    return words;
  }

  /** The line that gives exactly these arguments. The job's name is for the error. */
  public static String join(String job, List<String> arguments) {
    Problems problems = new Problems("Job \"" + job + "\"");
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      problems.addIf(
          argument.isEmpty(),
          "argument "
              + i
              + " is empty, and Azkaban drops empty arguments. Leave it out, or run the command"
              + " through sh -c.");
      problems.addIf(
          argument.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(argument),
          "argument "
              + i
              + " holds a NUL or half a surrogate pair, which no process can be given.");
    }
    problems.throwIfAny();
    return arguments.stream().map(CommandLine::quote).collect(Collectors.joining(" "));
  }

  /** Closing and opening the quote after each $ hides ${ and $( from Azkaban's substitution. */
  private static String quote(String argument) {
    return PLAIN.matcher(argument).matches()
        ? argument
        : "'" + argument.replace("'", "'\"'\"'").replace("${", "$''{").replace("$(", "$''(") + "'";
  }
}
