package io.howdah.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Times sides in turn, checks that their results are equal, and reports each ratio of medians. */
public final class Report {
  /** The target beside a plain upstream call. */
  public static final double PAR = 0.9;

  /** Ten times the input may cost this many times as much; a fifth is left for the spread. */
  private static final int MAX_GROWTH = 12;

  private final Consumer<Row> rows;

  /** A peer, and how many times faster than it Howdah should be; NaN if there is no target. */
  public record Peer(Side side, double target) {}

  /** The medians of Howdah's time and allocation for some work, and of the first peer's time. */
  public record Cost(double millis, double bytes, String peer, double peersMillis) {}

  /** Measures some work at one size. */
  public interface Sized {
    Cost at(int size) throws Exception;
  }

  Report(Consumer<Row> rows) {
    this.rows = rows;
  }

  /**
   * Runs all sides once in each round, and starts each round with another. Warm-ups are not
   * counted.
   */
  public Cost compare(String work, int warmUps, int rounds, Side howdah, Peer... peers)
      throws Exception {
    List<Side> sides = new ArrayList<>(List.of(howdah));
    Stream.of(peers).map(Peer::side).forEach(sides::add);
    Map<Side, List<Side.Sample>> samples = new HashMap<>();
    for (int round = -warmUps; round < rounds; round++) {
      Map<String, Object> results = new LinkedHashMap<>();
      for (Side side : sides) {
        Side.Sample sample = side.attempt().call();
        results.put(side.name(), sample.result());
        if (round >= 0) {
          samples.computeIfAbsent(side, each -> new ArrayList<>()).add(sample.giving(""));
        }
      }
      if (Set.copyOf(results.values()).size() > 1) {
        throw new IllegalStateException("The sides of \"" + work + "\" disagree: " + results);
      }
      Collections.rotate(sides, 1);
    }
    List<Side.Sample> ours = samples.getOrDefault(howdah, List.of());
    for (Peer peer : peers) {
      add(
          work,
          times(ours),
          peer.side().name(),
          times(samples.getOrDefault(peer.side(), List.of())),
          peer.target());
    }
    Side first = peers[0].side();
    return new Cost(
        median(millis(times(ours))),
        median(ours.stream().mapToDouble(Side.Sample::allocated)),
        first.name(),
        median(millis(times(samples.getOrDefault(first, List.of())))));
  }

  /** Compares Howdah with the plain upstream call, which it must be on a par with. */
  public Cost par(String work, int warmUps, int rounds, Side howdah, Side upstream)
      throws Exception {
    return compare(work, warmUps, rounds, howdah, new Peer(upstream, PAR));
  }

  /** Measures at the usual size and at ten times that, and adds a row on the growth. */
  public void tenfold(String work, int usual, Sized measure) throws Exception {
    growth(work, measure.at(usual), measure.at(10 * usual));
  }

  /** Adds a row on what ten times the input costs. */
  public void growth(String work, Cost usual, Cost tenfold) {
    double time = tenfold.millis() / usual.millis();
    double memory = tenfold.bytes() / usual.bytes();
    rows.accept(
        new Row(
            work + ", at ten times the size",
            "%sx the time, %sx the allocation (%s MB)"
                .formatted(digits(time), digits(memory), digits(tenfold.bytes() / 1e6)),
            tenfold.peer(),
            digits(tenfold.peersMillis() / usual.peersMillis()) + "x the time",
            "",
            "at most " + MAX_GROWTH + "x",
            time <= MAX_GROWTH && memory <= MAX_GROWTH ? Row.MET : Row.MISSED));
  }

  /** Adds a row of times that the suite took itself. */
  public void add(
      String work, List<Duration> howdah, String peer, List<Duration> theirs, double target) {
    double ratio = median(millis(theirs)) / median(millis(howdah));
    boolean none = Double.isNaN(target);
    rows.accept(
        new Row(
            work,
            spread(howdah),
            peer,
            spread(theirs),
            // Downwards, so that no miss shows the figure of its target.
            BigDecimal.valueOf(ratio).setScale(2, RoundingMode.DOWN) + "x",
            none ? "" : digits(target) + "x",
            none ? "" : ratio >= target ? Row.MET : Row.MISSED));
  }

  /** Adds a row for a target that is no ratio. */
  public void add(String work, String measured, String target, boolean met) {
    rows.accept(new Row(work, measured, "", "", "", target, met ? Row.MET : Row.MISSED));
  }

  /** A number as the rows show it, as in {@code 10,000}. */
  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static String spread(List<Duration> times) {
    double median = median(millis(times));
    double scale = median < 1000 ? 1 : 1000;
    return "%s %s (%s-%s)"
        .formatted(
            digits(median / scale),
            scale == 1 ? "ms" : "s",
            digits(millis(times).min().orElseThrow() / scale),
            digits(millis(times).max().orElseThrow() / scale));
  }

  private static String digits(double number) {
    return new BigDecimal(number, new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }

  private static List<Duration> times(List<Side.Sample> samples) {
    return samples.stream().map(Side.Sample::time).toList();
  }

  private static DoubleStream millis(List<Duration> times) {
    return times.stream().mapToDouble(time -> time.toNanos() / 1e6);
  }
}
