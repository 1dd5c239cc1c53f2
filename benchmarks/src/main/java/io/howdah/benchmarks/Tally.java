package io.howdah.benchmarks;

import java.util.stream.Stream;

/** Stands for a long sequence of values, so that two can be compared without being kept. */
public final class Tally {
  private long count;
  private long hash;

  /** Reads the stream to its end, and closes it. */
  public static String of(Stream<?> values) {
    try (values) {
      Tally tally = new Tally();
      values.forEachOrdered(tally::add);
      return tally.take();
    }
  }

  public void add(Object value) {
    count++;
    hash = 31 * hash + value.hashCode();
  }

  /** What came since the last call, which must be something. */
  public String take() {
    if (count == 0) {
      throw new IllegalStateException("The work gave no result.");
    }
    String seen = count + " with the hash " + hash;
    count = 0;
    hash = 0;
    return seen;
  }
}
