package io.howdah.streaming.internal.run;

import io.howdah.internal.Threads;
import io.howdah.internal.run.LogTail;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** A run's log, and its rates over the last minute. Thread-safe. */
final class Journal {
  private static final int MAX_LINES = 10_000;
  private static final Duration WINDOW = Duration.ofMinutes(1);

  private final long start = System.nanoTime();
  private final Deque<String> lines = new ArrayDeque<>();
  private final Deque<Recent> recent = new ArrayDeque<>();
  private long written;

  private record Recent(Batch batch, long at) {}

  synchronized void write(String text) {
    for (String line : (Instant.now() + " " + text).lines().toList()) {
      if (lines.size() == MAX_LINES) {
        lines.removeFirst();
      }
      lines.addLast(line);
      written++;
    }
  }

  /** Takes the batches under this journal's lock, so that their lines keep their order. */
  synchronized void note(Supplier<List<Batch>> batches) {
    for (Batch batch : batches.get()) {
      recent.addLast(new Recent(batch, System.nanoTime()));
      write(
          "Batch %d: %d records in %d ms"
              .formatted(batch.id(), batch.records(), batch.time().toMillis()));
    }
    while (!recent.isEmpty() && Threads.since(recent.getFirst().at()).compareTo(WINDOW) > 0) {
      recent.removeFirst();
    }
  }

  synchronized double inputRate() {
    return perSecond(Math.min(WINDOW.toMillis(), Threads.since(start).toMillis()));
  }

  synchronized double processingRate() {
    return perSecond(recent.stream().mapToLong(each -> each.batch().time().toMillis()).sum());
  }

  private double perSecond(long millis) {
    long records = recent.stream().mapToLong(each -> each.batch().records()).sum();
    return records * 1000.0 / Math.max(1, millis);
  }

  LogTail tail() {
    AtomicLong read = new AtomicLong();
    return (line, ended) -> after(read).forEach(line);
  }

  private synchronized List<String> after(AtomicLong read) {
    long unread = written - read.getAndSet(written);
    List<String> fresh = new ArrayList<>();
    if (unread > lines.size()) {
      fresh.add(LogTail.gap((unread - lines.size()) + " older lines are not kept"));
    }
    lines.stream().skip(Math.max(0, lines.size() - unread)).forEach(fresh::add);
    return fresh;
  }
}
