package io.howdah.livy.internal;

import io.howdah.internal.config.Keys;
import io.howdah.internal.run.LogTail;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Follows Livy's log, which is a ring with no line numbers: once it is full, an offset names a
 * later line each time. So each read is placed by where it overlaps the one before.
 */
final class RingTail implements LogTail {
  /** How far back a read starts in a large ring, so that it need not all be fetched each time. */
  private static final int LOOK_BACK = 500;

  private final Ring ring;
  private final long capacity;
  private List<String> held = List.of();
  private boolean gone;

  /** Reads the log from a line of the ring on; empty if Livy no longer holds the batch. */
  @FunctionalInterface
  interface Ring {
    Optional<BatchLog> read(int firstLine);
  }

  RingTail(Ring ring, long capacity) {
    this.ring = ring;
    this.capacity = capacity;
  }

  @Override
  public void drain(Consumer<String> line, boolean ended) {
    if (gone) {
      return;
    }
    int first = Math.max(0, held.size() - LOOK_BACK);
    Optional<BatchLog> log = ring.read(first);
    if (first > 0
        && log.isPresent()
        && overlap(held.subList(first, held.size()), log.get().output()) < LOOK_BACK / 2) {
      first = 0;
      log = ring.read(0);
    }
    if (log.isEmpty()) {
      gone = true;
      line.accept(LogTail.gap("Livy no longer holds this batch"));
      return;
    }
    List<String> now = log.get().output();
    if (!now.isEmpty()) {
      pass(now, first, line);
    } else if (!held.isEmpty()) {
      held = List.of();
      line.accept(LogTail.gap("Livy restarted, and recovers a batch without its log"));
    }
    if (ended) {
      log.get().notes().forEach(line);
    }
  }

  private void pass(List<String> now, int first, Consumer<String> line) {
    int known = overlap(held.subList(first, held.size()), now);
    if (known == 0 && !held.isEmpty()) {
      line.accept(
          LogTail.gap(
              "Livy overwrote lines before they were read; raise livy.cache-log.size in livy.conf"));
    } else if (known == 0 && now.size() >= capacity) {
      line.accept(
          LogTail.gap(
              "Livy keeps only the last lines, and may have overwritten earlier ones; raise livy.cache-log.size in livy.conf, and "
                  + Keys.LIVY_LOG_SIZE.name()
                  + " with it"));
    }
    List<String> fresh = now.subList(known, now.size());
    List<String> both = new ArrayList<>(held);
    both.addAll(fresh);
    held = both.subList(both.size() - Math.min(both.size(), first + now.size()), both.size());
    fresh.forEach(line);
  }

  /**
   * How many lines at the start of a read were at the end of the one before. A short match that
   * could be chance counts as none, since a repeated line is better than a lost one.
   */
  static int overlap(List<String> before, List<String> now) {
    int length = longestOverlap(before, now);
    if (length == 0 || 2 * length >= before.size()) {
      return length;
    }
    List<String> shared = now.subList(0, length);
    boolean couldBeChance =
        shared.stream().allMatch(String::isBlank)
            || Collections.indexOfSubList(before, shared) < before.size() - length
            || Collections.lastIndexOfSubList(now, shared) > 0;
    return couldBeChance ? 0 : length;
  }

  private static int longestOverlap(List<String> before, List<String> now) {
    for (int length = Math.min(before.size(), now.size()); length > 0; length--) {
      if (before.subList(before.size() - length, before.size()).equals(now.subList(0, length))) {
        return length;
      }
    }
    return 0;
  }
}
