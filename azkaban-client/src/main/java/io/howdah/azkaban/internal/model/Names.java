package io.howdah.azkaban.internal.model;

import io.howdah.InvalidInputException;
import io.howdah.internal.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds flows and jobs by name, and says what was meant when there is none. */
public final class Names {
  private static final int LISTED = 10;

  private Names() {}

  /** The subject begins a sentence, as in {@code Project "etl"}. */
  public static <T> T find(
      String subject, String kind, String name, List<T> items, Function<T, String> nameOf) {
    return items.stream()
        .filter(item -> nameOf.apply(item).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    subject, List.of(missing(kind, name, items.stream().map(nameOf).toList()))));
  }

  public static String missing(String kind, String name, Collection<String> known) {
    return "there is no %s \"%s\". %s".formatted(kind, name, hint(name, known));
  }

  /** A sentence with the nearest name, or else with the names that there are. */
  public static String hint(String name, Collection<String> known) {
    return Spelling.nearest(name.strip(), known, Math.max(2, name.length() / 3))
        .map(nearest -> "Did you mean \"" + nearest + "\"?")
        .orElseGet(
            () ->
                known.isEmpty()
                    ? "There are none."
                    : known.stream()
                        .sorted()
                        .limit(LISTED)
                        .collect(
                            Collectors.joining(
                                ", ", "Choose from: ", known.size() > LISTED ? ", ..." : ".")));
  }
}
