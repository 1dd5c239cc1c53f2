package io.howdah.streaming.internal.dstream;

import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.streaming.internal.kafka.Groups;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.kafka.SpanReader;
import io.howdah.streaming.internal.source.BatchLimit;
import io.howdah.streaming.internal.source.Intake;
import io.howdah.streaming.internal.source.Source;
import io.howdah.streaming.internal.source.TopicIds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;

/**
 * Hands out each batch's offsets, and commits them for the group once that batch and all before it
 * have succeeded. Thread-safe.
 */
final class GroupCursor {
  /** Spark makes a batch in each interval, however many wait. Further ones are left empty. */
  private static final int MAX_WAITING = 2;

  private final Source source;
  private final String group;
  private final Groups groups;
  private final TopicIds ids;
  private final BatchLimit batchLimit;
  private final OptionalLong givenLimit;
  private final Map<TopicPartition, Long> taken = new ConcurrentHashMap<>();
  private final Deque<Pending> pending = new ArrayDeque<>();
  private volatile Map<TopicPartition, Long> done = Map.of();
  private volatile Map<TopicPartition, Long> committed = Map.of();
  private boolean draining;

  private static final class Pending {
    final long time;
    final List<Span> spans;
    final boolean endsWindows;
    boolean succeeded;

    Pending(long time, List<Span> spans, boolean endsWindows) {
      this.time = time;
      this.spans = spans;
      this.endsWindows = endsWindows;
    }
  }

  GroupCursor(Source source, String group, Intake<?> intake, OptionalLong givenLimit) {
    this.source = source;
    this.group = group;
    this.givenLimit = givenLimit;
    groups = new Groups(source.broker());
    ids = new TopicIds(source, Map.of());
    batchLimit = new BatchLimit(intake);
  }

  /** Commits the start too, so that a group that starts at "latest" does so only once. */
  void begin() {
    ids.check();
    Map<TopicPartition, Long> stored = groups.committed(group);
    boolean atLatest =
        source.startingOffsets().equalsIgnoreCase("latest")
            && source.subscription().topics().stream()
                .noneMatch(
                    topic -> stored.keySet().stream().anyMatch(each -> each.topic().equals(topic)));
    for (Span held : source.held()) {
      taken.put(
          held.partition(),
          stored.getOrDefault(held.partition(), atLatest ? held.until() : held.from()));
    }
    done = Map.copyOf(taken);
    commit();
  }

  /**
   * The offsets of the batch of that time. Only Spark's generator calls it.
   *
   * @param endsWindows whether every output runs at this time. Between such times, an output over a
   *     window has not seen the records yet.
   */
  List<Span> take(long time, boolean endsWindows) {
    List<Span> spans = List.of();
    try {
      spans = mayTake() ? waiting() : List.of();
    } finally {
      synchronized (this) {
        spans = draining ? List.of() : spans;
        spans.forEach(span -> taken.put(span.partition(), span.until()));
        pending.addLast(new Pending(time, spans, endsWindows));
      }
    }
    return spans;
  }

  private synchronized boolean mayTake() {
    return !draining
        && pending.stream().filter(each -> !each.succeeded && !each.spans.isEmpty()).count()
            < MAX_WAITING;
  }

  private List<Span> waiting() {
    List<Span> spans = new ArrayList<>();
    List<Span> held = source.held();
    ids.check();
    for (Span each : held) {
      Span unread = each.startingAt(taken.getOrDefault(each.partition(), each.from()));
      if (unread.from() > each.until() && source.failsOnLoss()) {
        throw new HowdahException(
            DiagnosisTable.message(
                "read " + each.place(), SpanReader.loss(each, unread.from(), each.from())));
      }
      Span span = unread.from() > each.until() ? each : unread;
      if (span.size() > 0) {
        spans.add(span);
      }
    }
    double share =
        (double) givenLimit.orElseGet(() -> batchLimit.of(spans))
            / spans.stream().mapToLong(Span::size).sum();
    return share >= 1
        ? spans
        : spans.stream()
            .map(
                span ->
                    new Span(
                        span.partition(),
                        span.from(),
                        span.from() + Math.max(1, (long) (span.size() * share))))
            .toList();
  }

  /** Notes that all outputs of a batch have succeeded, and gives the number of its records. */
  synchronized long succeeded(long time) {
    Optional<Pending> batch = pending.stream().filter(each -> each.time == time).findFirst();
    batch.ifPresent(each -> each.succeeded = true);
    List<Pending> unbroken = pending.stream().takeWhile(each -> each.succeeded).toList();
    Map<TopicPartition, Long> reached = new HashMap<>(done);
    for (Pending each : unbroken) {
      each.spans.forEach(span -> reached.put(span.partition(), span.until()));
      if (each.endsWindows) {
        done = Map.copyOf(reached);
        pending.removeIf(earlier -> earlier.time <= each.time);
      }
    }
    return batch.stream().flatMap(each -> each.spans.stream()).mapToLong(Span::size).sum();
  }

  /** Tells Kafka of what has succeeded, if it does not know. Only one thread calls it at a time. */
  void commit() {
    Map<TopicPartition, Long> offsets = done;
    if (!offsets.equals(committed)) {
      groups.commit(group, offsets);
      committed = offsets;
    }
  }

  Map<TopicPartition, Long> committed() {
    return committed;
  }

  /** Takes no more, and says whether all that was taken is committed. */
  synchronized boolean drain() {
    draining = true;
    return committed.equals(taken);
  }
}
