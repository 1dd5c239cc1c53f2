package io.howdah.internal;

import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The known name that is fewest edits away, ignoring case, if it is within the given number. */
  public static Optional<String> nearest(String name, Collection<String> known, int maxEdits) {
    String nearest = null;
    int allowed = maxEdits;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - name.length()) <= allowed) {
        int edits = edits(name, candidate, allowed);
        if (edits <= allowed) {
          nearest = candidate;
          allowed = edits - 1;
        }
      }
    }
    return Optional.ofNullable(nearest);
  }

  /**
   * Any number above the limit stands for too many. Each key of a config comes here, and most
   * differ from the start, so this keeps to the cells near the diagonal and gives up early.
   */
  private static int edits(String from, String to, int limit) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= from.length(); i++) {
      char letter = Character.toLowerCase(from.charAt(i - 1));
      int first = Math.max(1, i - limit);
      int diagonal = row[first - 1];
      row[first - 1] = i;
      int least = i;
      for (int j = first; j <= Math.min(to.length(), i + limit); j++) {
        int replaced = diagonal + (letter == Character.toLowerCase(to.charAt(j - 1)) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
        least = Math.min(least, row[j]);
      }
      if (least > limit) {
        return least;
      }
    }
    return row[to.length()];
  }
}
