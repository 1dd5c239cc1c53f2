package io.howdah.livy.internal;

import io.howdah.HowdahException;
import io.howdah.Run;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Fetches the states of many runs in one list call, when that is cheaper. Thread-safe. */
final class Refresher {
  /** A batch's own GET takes about as long as this many batches do in a list. */
  private static final int LISTED_PER_CALL = 12;

  private static final int FEWEST = 4;
  private static final Duration TOTAL_LASTS = Duration.ofSeconds(10);

  private final LivyApi livy;
  private volatile @Nullable Total total;

  private record Total(int batches, long at) {}

  Refresher(LivyApi livy) {
    this.livy = livy;
  }

  /** Gives each run its view for its next status. One that the list lacks will ask by itself. */
  void prefetch(Collection<? extends Run> runs) {
    prefetch(
        runs,
        (run, outage) -> {
          throw outage;
        });
  }

  /**
   * Like {@link #prefetch}, for a round of the poller, in which each run must hear of an outage.
   */
  void beforeRound(Collection<? extends Run> runs) {
    prefetch(runs, BatchRun::offer);
  }

  private void prefetch(
      Collection<? extends Run> runs, BiConsumer<BatchRun, UnreachableException> onOutage) {
    List<BatchRun> asking =
        runs.stream()
            .filter(BatchRun.class::isInstance)
            .map(BatchRun.class::cast)
            .filter(BatchRun::needsLivy)
            .toList();
    try {
      if (asking.size() >= FEWEST && (long) asking.size() * LISTED_PER_CALL >= total()) {
        list(asking);
      }
    } catch (HowdahException listFailed) {
      try {
        // The list may be too large for a limit that single calls keep.
        var unused = livy.page(0, 0);
        asking.forEach(BatchRun::forgetOutage);
      } catch (UnreachableException outage) {
        // Or each run would sit out a timeout of its own, one after another.
        asking.forEach(run -> onOutage.accept(run, outage));
      }
    }
  }

  private void list(List<BatchRun> asking) {
    long start = System.nanoTime();
    Map<Integer, BatchView> byNumber = new HashMap<>();
    livy.all().forEach(view -> byNumber.put(view.number(), view));
    total = new Total(byNumber.size(), start);
    for (BatchRun run : asking) {
      BatchView view = byNumber.get(run.batchId().number());
      if (view != null) {
        run.offer(view, start);
      }
    }
  }

  private int total() {
    Total known = total;
    if (known == null || Threads.since(known.at()).compareTo(TOTAL_LASTS) > 0) {
      known = new Total(livy.page(0, 0).total(), System.nanoTime());
      total = known;
    }
    return known.batches();
  }
}
