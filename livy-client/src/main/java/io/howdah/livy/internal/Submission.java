package io.howdah.livy.internal;

import io.howdah.HowdahException;
import io.howdah.OutcomeUnknownException;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.http.Http;
import io.howdah.livy.Livy;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts one batch at most once. A second POST is safe as long as Livy would remember the first,
 * since it refuses a name that it holds.
 */
final class Submission {
  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);
  private static final Duration PAUSE = Duration.ofMillis(200);

  /** Less than Livy takes to start, which runs two JVMs in turn. */
  private static final Duration NO_TIME_TO_RESTART = Duration.ofSeconds(2);

  private final Servers servers;
  private final LivyApi livy;
  private final BatchName name;
  private final BatchRequest request;
  private final Optional<BatchId> witness;
  private @Nullable Doubt doubt;

  /** The first POST that Livy may or may not have carried out. */
  private record Doubt(long sentAt, long failedAt, HowdahException failure) {}

  /** The witness is an earlier batch: while Livy holds it, Livy has not lost its memory. */
  Submission(Servers servers, BatchName name, BatchRequest request, Optional<BatchId> witness) {
    this.servers = servers;
    this.livy = servers.livy();
    this.name = name;
    this.request = request;
    this.witness = witness;
  }

  /** The batch, whether this call started it or an earlier one with the same name. */
  BatchView run() {
    long start = System.nanoTime();
    for (int round = 0; ; round++) {
      try {
        Optional<BatchView> started = doubt == null ? post() : settle(doubt);
        if (started.isPresent()) {
          return started.get();
        }
      } catch (Refusal refusal) {
        throw refusal.explained;
      } catch (HowdahException e) {
        if (doubt == null) {
          throw e;
        }
        if (!(e instanceof UnreachableException)) {
          throw unknown(e);
        }
        LOG.debug("Still no word of {}", name, e);
      }
      if (Threads.since(doubt == null ? start : doubt.failedAt()).compareTo(servers.timeout())
          >= 0) {
        throw doubt == null
            ? new HowdahException(
                "Could not submit batch \""
                    + name.given()
                    + "\": other callers keep taking and freeing its name. Submit it again.")
            : unknown(doubt.failure());
      }
      if (round > 0) {
        pause();
      }
    }
  }

  private void pause() {
    try {
      Threads.sleep(PAUSE);
    } catch (HowdahException interrupted) {
      throw doubt == null ? interrupted : unknown(interrupted);
    }
  }

  private Optional<BatchView> settle(Doubt first) {
    Optional<BatchView> found = livy.find(name);
    if (found.isPresent() && !found.get().looksLikeGhost()) {
      return found;
    }
    boolean wouldRemember =
        found.isPresent()
            || Threads.since(first.sentAt()).compareTo(NO_TIME_TO_RESTART) < 0
            || witness.flatMap(livy::find).isPresent();
    return wouldRemember ? post() : Optional.empty();
  }

  private Optional<BatchView> post() {
    long sentAt = System.nanoTime();
    Http.Reply reply;
    try {
      reply = livy.post(request);
      if (reply.isSuccess()) {
        return Optional.of(livy.view(reply));
      }
      if (Endpoint.isOutage(reply) && (reply.status() != 500 || LivyApi.message(reply).isEmpty())) {
        throw livy.endpoint().failure(reply);
      }
    } catch (HowdahException e) {
      if (doubt == null && !Http.wasNeverSent(e)) {
        doubt = new Doubt(sentAt, System.nanoTime(), e);
      }
      throw e;
    }
    return refused(reply, sentAt);
  }

  private Optional<BatchView> refused(Http.Reply reply, long sentAt) {
    String message = LivyApi.message(reply).orElse("");
    if (message.contains("Duplicate session name")) {
      if (doubt == null) {
        // The batch exists, so from here on a failure must not pass for "nothing was started".
        doubt =
            new Doubt(
                sentAt, System.nanoTime(), new HowdahException("Livy holds a batch of this name."));
      }
      return holderOfName();
    }
    boolean busy = message.contains("too many sessions");
    if (doubt != null && (busy || message.isEmpty())) {
      // This refusal says nothing about the POST that is in doubt.
      return Optional.empty();
    }
    HowdahException explained = LivyDiagnoses.refusal(name.given(), reply, livy.endpoint());
    if (!busy && !message.isEmpty() && reply.status() != 403) {
      try {
        Optional<BatchView> started = holderOfName();
        if (started.isPresent() || request.dropOwnSettings(message)) {
          return started;
        }
      } catch (HowdahException e) {
        explained.addSuppressed(e);
      }
    }
    throw new Refusal(explained);
  }

  /**
   * The batch that has the name, unless it is a ghost, which is removed. Livy handles one POST at a
   * time, so after an answer to ours no batch of this name is half-way through its start.
   */
  private Optional<BatchView> holderOfName() {
    Optional<BatchView> holder = livy.find(name);
    if (holder.isPresent() && livy.isGhost(holder.get())) {
      livy.delete(holder.get());
      return Optional.empty();
    }
    return holder;
  }

  private OutcomeUnknownException unknown(HowdahException cause) {
    String id = BatchId.unnumbered(name).toString();
    return new OutcomeUnknownException(
        id,
        "Batch \""
            + name.given()
            + "\" may or may not have started: Livy's reply was lost, and the batch could not be found. "
            + "Before you submit it again, attach to "
            + id
            + " and ask for its status. "
            + cause.getMessage(),
        cause);
  }

  /** Livy's certain answer that nothing was started. */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final HowdahException explained;

    Refusal(HowdahException explained) {
      this.explained = explained;
    }
  }
}
