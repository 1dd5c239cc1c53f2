package io.howdah;

import java.util.List;

/** A config, a job or another input was refused. Nothing was submitted. */
public class InvalidInputException extends HowdahException {
  private static final long serialVersionUID = 1L;

  private final List<String> problems;

  /** The subject begins a sentence, as in {@code Job "word count"}. */
  public InvalidInputException(String subject, List<String> problems) {
    super(
        problems.size() == 1
            ? subject + " has a problem: " + problems.get(0)
            : subject
                + " has "
                + problems.size()
                + " problems:\n  - "
                + String.join("\n  - ", problems));
    this.problems = List.copyOf(problems);
  }

  /** Every problem that was found, each with its fix. */
  public List<String> problems() {
    return problems;
  }
}
