package io.howdah.livy.internal;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The batches that this client had Livy kill. Livy drops such a batch, so without this note its
 * other handles could not tell it from one that was forgotten. Thread-safe.
 */
final class Kills {
  private static final int KEPT = 10_000;

  enum Phase {
    NONE,
    ASKED,
    DONE
  }

  private final Map<String, Phase> phases = new LinkedHashMap<>();

  synchronized Phase of(BatchId batch) {
    return phases.getOrDefault(key(batch), Phase.NONE);
  }

  synchronized void note(BatchId batch, Phase phase) {
    if (of(batch) != Phase.DONE) {
      phases.put(key(batch), phase);
    }
    if (phases.size() > KEPT) {
      phases.remove(phases.keySet().iterator().next());
    }
  }

  private static String key(BatchId batch) {
    return batch.number() + batch.mark();
  }
}
