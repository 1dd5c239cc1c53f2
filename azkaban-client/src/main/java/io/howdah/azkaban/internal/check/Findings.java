package io.howdah.azkaban.internal.check;

import io.howdah.azkaban.InvalidProjectException;
import io.howdah.azkaban.ProjectProblem;
import io.howdah.azkaban.internal.model.Origin;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers a project's errors and warnings, each once. Not thread-safe. */
public final class Findings {
  private final Set<Finding> found = new LinkedHashSet<>();

  private record Finding(boolean isError, String file, int line, String message)
      implements ProjectProblem, Serializable {
    @Override
    public String toString() {
      return file + (line > 0 ? ":" + line : "") + (isError ? ": " : ": warning: ") + message;
    }
  }

  /** Something that Azkaban would refuse, or drop in silence. */
  public void error(Origin where, String message) {
    found.add(new Finding(true, where.file(), where.line(), message));
  }

  public void warn(Origin where, String message) {
    found.add(new Finding(false, where.file(), where.line(), message));
  }

  public boolean hasErrors() {
    return found.stream().anyMatch(Finding::isError);
  }

  public Findings copy() {
    Findings copy = new Findings();
    copy.found.addAll(found);
    return copy;
  }

  /** The warnings by file and line, if there is no error. */
  public List<ProjectProblem> warningsOrThrow(String project) {
    List<ProjectProblem> sorted = new ArrayList<>(found);
    sorted.sort(
        Comparator.comparing((ProjectProblem problem) -> !problem.isError())
            .thenComparing(ProjectProblem::file)
            .thenComparing(ProjectProblem::line));
    if (hasErrors()) {
      throw new InvalidProjectException(project, sorted);
    }
    return Collections.unmodifiableList(sorted);
  }
}
