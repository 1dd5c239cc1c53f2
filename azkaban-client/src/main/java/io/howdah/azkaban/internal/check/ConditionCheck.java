package io.howdah.azkaban.internal.check;

import io.howdah.azkaban.internal.model.Condition;
import io.howdah.azkaban.internal.model.Graph;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.model.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the conditions of one flow's jobs. */
final class ConditionCheck {
  private static final int MAX_LENGTH = 2000;
  private static final Pattern OPERATOR = Pattern.compile("&&|\\|\\||[=!]=|[<>]");
  private static final Pattern LITERAL = Pattern.compile("\\d+|'.*'|\".*\"");

  private final Graph graph;
  private final Findings findings;
  private final Map<String, Integer> positions = new HashMap<>();

  ConditionCheck(Graph graph, Findings findings) {
    this.graph = graph;
    this.findings = findings;
  }

  void check(JobSpec job, String condition) {
    Origin where = job.origin().at(JobTypes.CONDITION);
    List<String> problems = new ArrayList<>();
    if (condition.length() > MAX_LENGTH) {
      problems.add("is past the limit of " + MAX_LENGTH + " characters. Shorten it.");
    } else if (condition.contains(">=") || condition.contains("<=")) {
      problems.add("has >= or <=, which Azkaban's loader refuses. Write !(a < b) or !(a > b).");
    } else {
      operands(job, condition, problems);
    }
    if (problems.isEmpty()) {
      try {
        Condition.holds(condition, (name, key) -> "");
      } catch (IllegalArgumentException e) {
        problems.add("can never hold, since " + e.getMessage() + ". Correct it.");
      }
    }
    problems.forEach(
        problem -> findings.error(where, "the condition of " + job.title() + " " + problem));
    if (job.origin().isJobFile()) {
      findings.warn(
          where,
          "older servers, such as 3.58, ignore a condition in a .job file. Convert to Flow 2.0.");
    }
  }

  /** Azkaban's loader cuts at operators even inside quotes, after it drops spaces and brackets. */
  private void operands(JobSpec job, String condition, List<String> problems) {
    int macros = 0;
    for (String piece : OPERATOR.split(condition.replaceAll("[\\s()]", ""))) {
      String operand = piece.startsWith("!") ? piece.substring(1) : piece;
      Matcher output = Condition.OUTPUT.matcher(operand);
      if (Condition.MACRO.matcher(piece).matches()) {
        macros++;
      } else if (output.matches()) {
        reference(job, output.group(1), problems);
      } else if (!LITERAL.matcher(operand).matches()) {
        problems.add(
            ("has the operand \"%s\". Azkaban takes only ${job:key}, a whole number, quoted text"
                    + " with no operator in it, all_success, all_done, all_failed, one_success and"
                    + " one_failed.")
                .formatted(piece));
      }
    }
    if (macros > 1) {
      problems.add("has more than one macro such as all_done, which Azkaban refuses. Keep one.");
    }
  }

  private void reference(JobSpec job, String name, List<String> problems) {
    JobSpec source = graph.job(name);
    if (source == null) {
      problems.add(
          "names the job \"%s\", which does not exist. %s"
              .formatted(name, Names.hint(name, graph.names())));
    } else if (position(source) > position(job) && graph.upTo(source).contains(job)) {
      problems.add("names the job \"" + name + "\", which runs after it. Name an earlier job.");
    } else if (!job.dependencies().contains(name) && !graph.upTo(job).contains(source)) {
      findings.warn(
          job.origin().at(JobTypes.CONDITION),
          "%s does not wait for \"%s\", whose output its condition reads. Add the dependency."
              .formatted(job.title(), name));
    }
  }

  private int position(JobSpec job) {
    if (positions.isEmpty()) {
      graph.inOrder().forEach(each -> positions.put(each.name(), positions.size()));
    }
    return positions.getOrDefault(job.name(), 0);
  }
}
