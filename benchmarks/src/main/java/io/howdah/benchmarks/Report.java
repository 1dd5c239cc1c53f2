package io.howdah.benchmarks;

import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Times sides in turn, checks that their results are equal, and prints each ratio of medians. */
public final class Report {
  private static final String ROW = "| %s | %s | %s | %s | %s | %s | %s |%n";

  private final PrintStream out;

  /** A peer, and how many times faster than it Howdah should be; NaN if there is no target. */
  public record Peer(Side side, double target) {}

  Report(PrintStream out) {
    this.out = out;
    out.printf(
        ROW, "work", "Howdah (min-max)", "peer", "its time (min-max)", "ratio", "target", "result");
    out.println("|---".repeat(7) + "|");
  }

  /**
   * Runs all sides once in each round, and starts each round with another. Warm-ups are not
   * counted.
   */
  public void compare(String work, int warmUps, int rounds, Side howdah, Peer... peers)
      throws Exception {
    List<Side> sides = new ArrayList<>(List.of(howdah));
    Stream.of(peers).map(Peer::side).forEach(sides::add);
    Map<Side, List<Duration>> times = new HashMap<>();
    for (int round = -warmUps; round < rounds; round++) {
      Map<String, Object> results = new LinkedHashMap<>();
      for (Side side : sides) {
        Side.Sample sample = side.attempt().call();
        results.put(side.name(), sample.result());
        if (round >= 0) {
          times.computeIfAbsent(side, each -> new ArrayList<>()).add(sample.time());
        }
      }
      if (Set.copyOf(results.values()).size() > 1) {
        throw new IllegalStateException("The sides of \"" + work + "\" disagree: " + results);
      }
      Collections.rotate(sides, 1);
    }
    for (Peer peer : peers) {
      add(
          work,
          times.getOrDefault(howdah, List.of()),
          peer.side().name(),
          times.getOrDefault(peer.side(), List.of()),
          peer.target());
    }
  }

  /** Prints a row of times that the suite took itself. */
  public void add(
      String work, List<Duration> howdah, String peer, List<Duration> theirs, double target) {
    double ratio = median(theirs) / median(howdah);
    boolean none = Double.isNaN(target);
    out.printf(
        ROW,
        work,
        spread(howdah),
        peer,
        spread(theirs),
        String.format(Locale.ROOT, "%.2fx", ratio),
        none ? "" : String.format(Locale.ROOT, "%.3gx", target),
        none ? "" : ratio >= target ? "MET" : "MISSED");
  }

  /** Prints a row for a target that is no ratio. */
  public void add(String work, String measured, String target, boolean met) {
    out.printf(ROW, work, measured, "", "", "", target, met ? "MET" : "MISSED");
  }

  private static double median(List<Duration> times) {
    double[] sorted = millis(times);
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }

  private static String spread(List<Duration> times) {
    double[] sorted = millis(times);
    double scale = median(times) < 1000 ? 1 : 1000;
    return String.format(
        Locale.ROOT,
        "%.1f %s (%.1f-%.1f)",
        median(times) / scale,
        scale == 1 ? "ms" : "s",
        sorted[0] / scale,
        sorted[sorted.length - 1] / scale);
  }

  private static double[] millis(List<Duration> times) {
    return times.stream().mapToDouble(time -> time.toNanos() / 1e6).sorted().toArray();
  }
}
