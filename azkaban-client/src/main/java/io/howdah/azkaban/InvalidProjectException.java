package io.howdah.azkaban;

import io.howdah.InvalidInputException;
import java.util.List;

/** A project has errors. {@link #problems()} lists the errors, and then the warnings. */
public final class InvalidProjectException extends InvalidInputException {
  private static final long serialVersionUID = 1L;

  private final List<ProjectProblem> details;

  public InvalidProjectException(String project, List<ProjectProblem> details) {
    super("Project \"" + project + "\"", details.stream().map(Object::toString).toList());
    this.details = List.copyOf(details);
  }

  /** The same problems, each with its file and line. */
  public List<ProjectProblem> details() {
    return details;
  }
}
