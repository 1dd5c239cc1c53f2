package io.howdah.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class SpellingTest {
  @Property(seed = "9", tries = 3000)
  void findsTheFirstOfTheNamesThatAreFewestEditsAway(
      @ForAll @Chars({'a', 'A', 'b', '.'}) @StringLength(max = 6) String name,
      @ForAll @Size(max = 4) List<@Chars({'a', 'b', 'B', '.'}) @StringLength(max = 6) String> known,
      @ForAll @IntRange(max = 5) int limit) {
    assertThat(Spelling.nearest(name, known, limit))
        .isEqualTo(
            known.stream()
                .filter(each -> edits(name, each) <= limit)
                .min(Comparator.comparingInt(each -> edits(name, each))));
  }

  /** The definition of the distance. */
  private static int edits(String from, String to) {
    if (from.isEmpty() || to.isEmpty()) {
      return from.length() + to.length();
    }
    if (from.regionMatches(true, 0, to, 0, 1)) {
      return edits(from.substring(1), to.substring(1));
    }
    return 1
        + Math.min(
            edits(from.substring(1), to.substring(1)),
            Math.min(edits(from.substring(1), to), edits(from, to.substring(1))));
  }
}
