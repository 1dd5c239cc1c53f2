package io.howdah.livy.internal;

import java.util.List;
import java.util.stream.Stream;

/**
 * A batch's log, without Livy's headings. No real line holds a line break, and every heading but
 * the first starts with one.
 *
 * @param output what is in the ring; Livy joins a batch's two streams
 * @param notes what follows the ring, such as YARN's diagnostics, which Livy rewrites as it polls
 */
record BatchLog(List<String> output, List<String> notes) {
  static BatchLog of(List<String> entries, int from) {
    int start = from == 0 && !entries.isEmpty() && entries.get(0).equals("stdout: ") ? 1 : 0;
    int end = start;
    while (end < entries.size() && !isHeading(entries.get(end))) {
      end++;
    }
    return new BatchLog(
        entries.subList(start, end),
        entries.stream().skip(end).filter(entry -> !isHeading(entry)).toList());
  }

  private static boolean isHeading(String entry) {
    return entry.startsWith("\n") && entry.endsWith(": ");
  }

  List<String> lines() {
    return Stream.concat(output.stream(), notes.stream()).toList();
  }
}
