package io.howdah.azkaban.internal.check;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.internal.model.Graph;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks how the jobs of one flow refer to one another. */
final class GraphCheck {
  private static final int LONGEST_PATH = 30;

  /** Each hint looks at every name, so a project that is wrong throughout gets only so many. */
  private static final int HINTS = 100;

  private final List<JobSpec> jobs;
  private final Graph graph;
  private final Findings findings;
  private final Set<String> seen = new HashSet<>();
  private int hints;

  GraphCheck(List<JobSpec> jobs, Findings findings) {
    this.jobs = jobs;
    this.graph = new Graph(jobs);
    this.findings = findings;
  }

  void run() {
    ConditionCheck conditions = new ConditionCheck(graph, findings);
    for (JobSpec job : jobs) {
      name(job);
      for (String dependency : job.dependencies()) {
        if (graph.job(dependency) == null) {
          findings.error(
              job.origin().at(JobTypes.DEPENDENCIES),
              "%s depends on \"%s\", which does not exist.%s"
                  .formatted(job.title(), dependency, hint(dependency)));
        }
      }
      job.condition().ifPresent(condition -> conditions.check(job, condition));
    }
    graph.cycles(this::cycle);
  }

  private void name(JobSpec job) {
    JobSpec first = requireNonNull(graph.job(job.name()));
    if (!seen.add(job.name())) {
      findings.error(
          job.origin(),
          "%s is a duplicate: that name is taken at %s:%s. Rename one."
              .formatted(job.title(), first.origin().file(), first.origin().line()));
    }
    if (job.name().isBlank() || job.name().equals("ROOT")) {
      findings.error(
          job.origin(), job.title() + " has a name that Azkaban does not allow. Rename it.");
    } else if (job.name().indexOf(':') >= 0) {
      findings.error(
          job.origin(),
          job.title()
              + " has a colon in its name, which Azkaban takes for the path of an embedded job."
              + " Rename it.");
    }
  }

  private String hint(String dependency) {
    List<String> parts = List.of(dependency.split("[\\s;，、]+"));
    if (parts.size() > 1 && graph.names().containsAll(parts)) {
      return " Part the names with plain commas.";
    }
    return hints++ < HINTS ? " " + Names.hint(dependency, graph.names()) : "";
  }

  private void cycle(List<String> cycle) {
    JobSpec first = requireNonNull(graph.job(cycle.get(0)));
    String path = cycle.stream().limit(LONGEST_PATH).collect(Collectors.joining(" -> "));
    findings.error(
        first.origin().at(JobTypes.DEPENDENCIES),
        "these jobs wait for one another in a cycle: %s%s -> %s. Remove one of the dependencies."
            .formatted(
                path,
                cycle.size() > LONGEST_PATH
                    ? " -> (" + (cycle.size() - LONGEST_PATH) + " more)"
                    : "",
                first.name()));
  }
}
