package io.howdah.streaming.internal.kafka;

import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.streaming.StreamRun;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a call that is repeated anyway fail while Kafka is away, up to a limit. Not thread-safe. */
public final class Blackout {
  private static final Logger LOG = LoggerFactory.getLogger(StreamRun.class);

  private final Duration limit;
  private @Nullable Long since;

  public Blackout(Duration limit) {
    this.limit = limit;
  }

  /** The call's result; empty if Kafka did not answer. */
  public <T> Optional<T> outlast(Supplier<T> call) {
    long start = since == null ? System.nanoTime() : since;
    try {
      T result = call.get();
      since = null;
      return Optional.of(result);
    } catch (UnreachableException e) {
      if (Threads.since(start).compareTo(limit) >= 0) {
        throw e;
      }
      since = start;
      LOG.warn("Trying for up to {} s. {}", limit.toSeconds(), e.getMessage());
      return Optional.empty();
    }
  }
}
