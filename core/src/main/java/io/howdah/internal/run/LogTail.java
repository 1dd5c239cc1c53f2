package io.howdah.internal.run;

import io.howdah.UnreachableException;
import java.util.function.Consumer;

/** One reader's place in a run's logs. */
@FunctionalInterface
public interface LogTail {
  /** A line that has grown to this size is passed on in pieces, so that none fills the memory. */
  int LONGEST_LINE = 8 << 20;

  /**
   * Passes on the lines that came since the last call. After an {@link UnreachableException} it is
   * called again, and must not repeat a line.
   *
   * @param ended the run has ended, so this call must give all that is left
   */
  void drain(Consumer<String> line, boolean ended);

  /** The line that stands in for lines that cannot be had. */
  static String gap(String reason) {
    return "[howdah: gap in the log: " + reason + "]";
  }
}
