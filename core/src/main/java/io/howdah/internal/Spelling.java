package io.howdah.internal;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The known name that is fewest edits away, ignoring case, if it is within the given number. */
  public static Optional<String> nearest(String name, Collection<String> known, int maxEdits) {
    String lower = name.toLowerCase(Locale.ROOT);
    return known.stream()
        .filter(candidate -> Math.abs(candidate.length() - name.length()) <= maxEdits)
        .map(candidate -> Map.entry(candidate, edits(lower, candidate.toLowerCase(Locale.ROOT))))
        .filter(scored -> scored.getValue() <= maxEdits)
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
