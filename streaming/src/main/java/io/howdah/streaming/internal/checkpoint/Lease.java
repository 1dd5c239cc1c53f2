package io.howdah.streaming.internal.checkpoint;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ownership on a shared file system, which has no locks. The owner is whoever created the highest
 * {@link OwnerFiles term}, and it shows that it lives by a beat, ten times in each lease. Another
 * process may start the next term once the owner has left, or has not beaten for a whole lease.
 */
public final class Lease implements Ownership {
  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
  private static final int BEATS = 10;
  private static final Map<Path, Lease> HELD = new ConcurrentHashMap<>();

  private final Path checkpoint;
  private final OwnerFiles files;
  private final long term;
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(Threads.named("lease"));
  private volatile @Nullable HowdahException loss;

  private Lease(Path checkpoint, OwnerFiles files, long term) {
    this.checkpoint = checkpoint;
    this.files = files;
    this.term = term;
  }

  /** Waits out a dead owner's lease, and refuses a live owner's checkpoint at its next beat. */
  static Lease acquire(FileSystem fileSystem, Path checkpoint, Duration length) throws IOException {
    OwnerFiles files = new OwnerFiles(fileSystem, new Path(checkpoint, Checkpoint.OURS));
    OwnerFiles.Term last = files.latest();
    if (!last.isOver()) {
      outlive(files, last, checkpoint, length);
    }
    Lease lease = new Lease(checkpoint, files, last.number() + 1);
    if (!files.begin(lease.term, length)) {
      throw Ownership.refusal(checkpoint, files.owner(files.latest().number()));
    }
    HELD.put(checkpoint, lease);
    long interval = Math.max(1, length.toMillis() / BEATS);
    var unused =
        lease.heart.scheduleWithFixedDelay(lease::beat, interval, interval, TimeUnit.MILLISECONDS);
    return lease;
  }

  private static void outlive(
      OwnerFiles files, OwnerFiles.Term last, Path checkpoint, Duration ours) throws IOException {
    Duration theirs = files.leaseOf(last.number()).orElse(ours);
    Duration beat = theirs.dividedBy(BEATS);
    // Even an old beat may be a live owner's, just after an outage of the file system.
    long wait = Math.max(theirs.toMillis() - files.ageOf(last), 3 * beat.toMillis());
    LOG.info("Waiting up to {} ms to see whether the owner of {} lives", wait, checkpoint);
    for (long start = System.nanoTime(); Threads.since(start).toMillis() < wait; ) {
      Threads.sleep(beat.dividedBy(2));
      OwnerFiles.Term now = files.latest();
      if (now.number() == last.number() && now.isOver()) {
        return;
      }
      if (!now.equals(last)) {
        throw Ownership.refusal(checkpoint, files.owner(now.number()));
      }
    }
  }

  /**
   * Throws if this JVM had the checkpoint and has lost it. A query asks before each batch, so one
   * that wakes from a long pause, as in a debugger, begins no other.
   */
  public static void confirm(Path checkpoint) throws IOException {
    Lease lease = HELD.get(checkpoint);
    HowdahException lost = lease == null ? null : lease.check();
    if (lost != null) {
      throw lost;
    }
  }

  private @Nullable HowdahException check() throws IOException {
    long latest = files.latest().number();
    if (latest != term) {
      loss =
          new HowdahException(
              DiagnosisTable.message(
                  "keep the checkpoint " + checkpoint,
                  Diagnosis.of(
                      "the checkpoint is this run's no longer: it was deleted, or taken over while this JVM stood still.",
                      latest == 0 ? "" : "its owner is " + files.owner(latest),
                      "leave the query to its new owner. If this JVM pauses that long by nature, raise howdah.timeout.")));
    }
    return loss;
  }

  private void beat() {
    try {
      if (check() == null) {
        files.beat(term);
      }
    } catch (IOException | RuntimeException e) {
      if (!heart.isShutdown()) {
        LOG.warn("Could not renew the lease on {}: {}", checkpoint, e.toString());
      }
    }
  }

  @Override
  public Optional<HowdahException> loss() {
    return Optional.ofNullable(loss);
  }

  @Override
  public void close() {
    Threads.stop(heart);
    HELD.remove(checkpoint, this);
    try {
      if (loss == null) {
        files.end(term);
      }
    } catch (IOException e) {
      LOG.warn("The next owner of {} must wait out this lease: {}", checkpoint, e.toString());
    }
  }
}
