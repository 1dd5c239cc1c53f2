package io.howdah.internal.run;

import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Times one stretch without an answer, and gives up at the limit. */
final class Outage {
  private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

  private final String runId;
  private final Duration limit;
  private @Nullable Long since;

  Outage(String runId, Duration limit) {
    this.runId = runId;
    this.limit = limit;
  }

  synchronized void over() {
    since = null;
  }

  /** Notes a failed call, and throws once the outage has lasted too long. */
  synchronized void endure(UnreachableException failure) {
    if (since == null) {
      since = System.nanoTime();
      LOG.warn(
          "No answer about run {}; trying for up to {} s. {}",
          runId,
          limit.toSeconds(),
          failure.getMessage());
    }
    if (Threads.since(since).compareTo(limit) >= 0) {
      throw giveUp(failure);
    }
  }

  UnreachableException giveUp(UnreachableException failure) {
    return new UnreachableException(
        "Gave up on run "
            + runId
            + " after "
            + limit.toSeconds()
            + " s without an answer. It may still be running: "
            + "wait again, attach to it later, or raise "
            + Keys.OUTAGE_LIMIT.name()
            + ". "
            + failure.getMessage(),
        failure);
  }
}
