package io.howdah.azkaban.internal.check;

import com.google.common.base.CharMatcher;
import io.howdah.azkaban.internal.model.CommandLine;
import io.howdah.azkaban.internal.model.CommandLine.Word;
import io.howdah.azkaban.internal.model.JobTypes;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the commands of a command job. */
final class CommandCheck {
  private static final String PREFIX = JobTypes.COMMAND + ".";
  private static final Set<String> BUILT_INS =
      Set.of("cd", "export", "source", ".", "exit", "set", "if", "for");
  private static final Set<String> INTERPRETERS =
      Set.of("sh", "bash", "zsh", "python", "python2", "python3", "perl", "ruby");
  private static final Pattern SHELL =
      Pattern.compile("^(\\d?[<>]+|&>|#|~)|\\|\\|?|&&|[&;]$|`|\\$[A-Za-z_]\\w*|\\\\$");
  private static final Pattern ASSIGNMENT = Pattern.compile("\\w+=.*");

  /** These expand a pattern only if a shell has done it for them. */
  private static final Set<String> NO_GLOBS = Set.of("ls", "cp", "mv", "rm", "cat", "chmod");

  /** Most words have none of these, and are spared the pattern. */
  private static final CharMatcher SUSPECT = CharMatcher.anyOf("<>&#~|;`$\\").precomputed();

  private CommandCheck() {}

  static void check(JobView job, ResourceCheck resources) {
    job.require(JobTypes.COMMAND);
    int count = 0;
    for (; count == 0 || job.mayHave(JobTypes.commandKey(count)); count++) {
      String key = JobTypes.commandKey(count);
      String line = job.get(key);
      if (line != null) {
        command(job, key, line, resources);
      }
    }
    for (String key : job.job().properties().keySet()) {
      if (key.startsWith(PREFIX)
          && key.substring(PREFIX.length()).matches("\\d+")
          && !isRun(key, count)) {
        job.error(
            key,
            "has %s, which Azkaban never runs: it counts from command.1, and stops at the missing %s. Renumber the commands."
                .formatted(key, JobTypes.commandKey(count)));
      }
    }
  }

  private static boolean isRun(String key, int count) {
    String digits = key.substring(PREFIX.length());
    return digits.length() < 9 && !digits.startsWith("0") && Integer.parseInt(digits) < count;
  }

  private static void command(JobView job, String key, String line, ResourceCheck resources) {
    List<Word> words = CommandLine.words(line);
    if (words.isEmpty()) {
      job.warn(key, "has an empty " + key + ". Give a program, or use the type noop.");
      return;
    }
    String program = words.get(0).text();
    if (BUILT_INS.contains(program)
        || (program.indexOf('=') > 0 && ASSIGNMENT.matcher(program).matches())) {
      needsShell(job, key, program.replaceFirst("=.*", "="));
    } else if (INTERPRETERS.contains(program.substring(program.lastIndexOf('/') + 1))) {
      if (words.size() > 1 && !words.get(1).text().startsWith("-")) {
        resources.file(job, key, words.get(1).text());
      }
    } else if (program.indexOf('/') > 0 && resources.file(job, key, program)) {
      job.warn(
          key,
          "runs %s, but Azkaban unpacks files with no right to execute. Write sh %s."
              .formatted(program, program));
    }
    words.forEach(word -> word(job, key, program, word));
  }

  private static void word(JobView job, String key, String program, Word word) {
    String syntax = shellSyntax(word.bare());
    if (!word.closed()) {
      job.warn(
          key,
          "has a quote in " + key + " that is never closed. A backslash escapes nothing there.");
    } else if (word.text().isEmpty()) {
      job.warn(key, "has an empty argument in " + key + ", which Azkaban drops.");
    } else if (!syntax.isEmpty()) {
      needsShell(job, key, syntax);
    } else if (NO_GLOBS.contains(program) && word.bare().contains("*")) {
      needsShell(job, key, "*");
    }
  }

  /** The first thing in the text that only a shell understands; empty if there is none. */
  private static String shellSyntax(String text) {
    if (!SUSPECT.matchesAnyOf(text.replace("${", "{"))) {
      return "";
    }
    Matcher shell = SHELL.matcher(text);
    return shell.find() ? shell.group() : "";
  }

  private static void needsShell(JobView job, String key, String syntax) {
    job.warn(
        key,
        "has the shell syntax \"%s\" in %s, but Azkaban uses no shell. Write sh -c '...', or use a script."
            .formatted(syntax, key));
  }
}
