package io.howdah.internal;

import io.howdah.InvalidInputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers all that is wrong with one input, to report it at once. Not thread-safe. */
public final class Problems {
  private final String subject;
  private final Set<String> found = new LinkedHashSet<>();

  /** The subject begins a sentence, as in {@code Job "word count"}. */
  public Problems(String subject) {
    this.subject = subject;
  }

  /** Adds a problem, which should say how to fix it. */
  public void add(String problem) {
    found.add(problem);
  }

  public void addIf(boolean wrong, String problem) {
    if (wrong) {
      add(problem);
    }
  }

  public List<String> list() {
    return List.copyOf(found);
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new InvalidInputException(subject, list());
    }
  }
}
