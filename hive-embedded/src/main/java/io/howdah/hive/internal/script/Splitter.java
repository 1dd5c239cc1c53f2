package io.howdah.hive.internal.script;

import io.howdah.hive.HqlException;
import io.howdah.internal.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cuts a script into statements. Hive's own splitter does not know comments, so an apostrophe or a
 * semicolon in one breaks it.
 */
public final class Splitter {
  /** Commands take plain words, in which ? and slash-star are globs and -- begins an option. */
  private static final Pattern COMMAND =
      Pattern.compile("(?i)!|(set|reset|dfs|add|list|source|delete\\s+(jar|file|archive)s?)\\s");

  private final ScriptText script;
  private final String text;
  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private final List<Integer> marks = new ArrayList<>();
  private int at;
  private int line = 1;
  private int firstLine;
  private boolean command;

  private Splitter(ScriptText script) {
    this.script = script;
    this.text = Utf8.withoutMark(script.text()).replace("\r\n", "\n").replace('\r', '\n');
  }

  /** Throws if a quote or a comment is left open, so that nothing of such a script runs. */
  public static List<Statement> split(ScriptText script) {
    Splitter splitter = new Splitter(script);
    while (splitter.at < splitter.text.length()) {
      splitter.step();
    }
    splitter.finish();
    return List.copyOf(splitter.statements);
  }

  private void step() {
    char next = text.charAt(at);
    if (atLineComment()) {
      int end = text.indexOf('\n', at);
      blankUpTo(end < 0 ? text.length() : end);
    } else if (atBlockComment()) {
      int end = text.indexOf("*/", at + 2);
      if (end < 0) {
        throw unclosed("/*");
      }
      blankUpTo(end + 2);
    } else if (next == ';') {
      at++;
      finish();
    } else if (Character.isWhitespace(next)) {
      blankUpTo(at + 1);
    } else {
      word(next);
    }
  }

  private void word(char next) {
    if (current.isEmpty()) {
      firstLine = line;
      command = COMMAND.matcher(text).region(at, text.length()).lookingAt();
    }
    if (next == '\'' || next == '"' || next == '`') {
      copyUpTo(endOfQuote(next));
    } else if (text.startsWith("\\;", at)) {
      at++;
      copyUpTo(at + 1);
    } else {
      if (next == '?' && !command) {
        marks.add(current.length());
      }
      copyUpTo(at + 1);
    }
  }

  private boolean atLineComment() {
    return text.startsWith("--", at) && (!command || standsAlone() || text.charAt(at - 1) == '\n');
  }

  /** A hint looks like a comment, and is Hive's to read. */
  private boolean atBlockComment() {
    return text.startsWith("/*", at) && !text.startsWith("/*+", at) && (!command || standsAlone());
  }

  /** Whether the next two characters have blanks on both sides. */
  private boolean standsAlone() {
    return isBlank(at - 1) && isBlank(at + 2);
  }

  private boolean isBlank(int position) {
    return position >= text.length() || Character.isWhitespace(text.charAt(position));
  }

  private int endOfQuote(char quote) {
    for (int i = at + 1; i < text.length(); i++) {
      if (text.charAt(i) == quote) {
        return i + 1;
      }
      if (text.charAt(i) == '\\' && quote != '`') {
        i++;
      }
    }
    throw unclosed(String.valueOf(quote));
  }

  private void copyUpTo(int end) {
    while (at < end) {
      current.append(take());
    }
  }

  /** Keeps lines and columns, so that the places in Hive's errors are the script's. */
  private void blankUpTo(int end) {
    while (at < end) {
      char taken = take();
      if (!current.isEmpty()) {
        current.append(taken == '\n' || taken == '\t' ? taken : ' ');
      }
    }
  }

  private char take() {
    char taken = text.charAt(at++);
    if (taken == '\n') {
      line++;
    }
    return taken;
  }

  private void finish() {
    if (!current.isEmpty()) {
      String written = current.toString().stripTrailing();
      statements.add(new Statement(script, firstLine, written, List.copyOf(marks), written));
    }
    current.setLength(0);
    marks.clear();
    command = false;
  }

  private HqlException unclosed(String opening) {
    String rest = text.substring(text.lastIndexOf('\n', at) + 1).lines().findFirst().orElse("");
    return new Statement(script, line, rest.strip(), List.of(), rest)
        .refusal(
            "the " + opening + " that opens here is never closed, so nothing was run.",
            "close it, or look above for a quote that lacks its backslash.");
  }
}
