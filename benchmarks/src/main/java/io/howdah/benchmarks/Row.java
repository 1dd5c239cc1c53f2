package io.howdah.benchmarks;

import java.util.List;

/** A line of the results. A ratio is a number and an {@code x}; what does not apply is empty. */
record Row(
    String work,
    String howdah,
    String peer,
    String peersTime,
    String ratio,
    String target,
    String result) {
  static final Row HEADINGS =
      new Row(
          "work", "Howdah (min-max)", "peer", "its time (min-max)", "ratio", "target", "result");
  static final String MET = "MET";
  static final String MISSED = "MISSED";

  static Row parse(String tabSeparated) {
    String[] cells = tabSeparated.split("\t", -1);
    return new Row(cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], cells[6]);
  }

  String tabSeparated() {
    return String.join("\t", cells());
  }

  String markdown() {
    return "| " + String.join(" | ", cells()) + " |";
  }

  private List<String> cells() {
    return List.of(work, howdah, peer, peersTime, ratio, target, result);
  }
}
