package io.howdah.livy.internal;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.ProgressListener;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.UnreachableException;
import io.howdah.internal.Secrets;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.BaseRun;
import io.howdah.internal.run.LogTail;
import io.howdah.internal.run.Poller;
import io.howdah.livy.LivyRun;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link LivyRun}. */
final class BatchRun extends BaseRun implements LivyRun {
  /** How long a view from a list may stand in for the batch's own GET. */
  private static final Duration OFFER_LASTS = Duration.ofSeconds(2);

  /** A burst of 200 lines fills Livy's ring, so a log that moves is read more often. */
  private static final Duration BUSY_TAIL = Duration.ofMillis(50);

  private static final Duration QUIET_AFTER = Duration.ofSeconds(2);

  private final Servers servers;
  private final Trail trail;
  private final Judge judge;
  private final AtomicReference<@Nullable Offer> offer = new AtomicReference<>();
  private volatile @Nullable Outage outage;
  private volatile long askedAt;
  private volatile long loggedAt = System.nanoTime();
  private volatile boolean ended;

  private record Offer(BatchView view, long askedAt) {}

  private record Outage(UnreachableException failure, long at) {}

  BatchRun(Servers servers, Poller poller, BatchId id) {
    super(id.toString(), poller);
    this.servers = servers;
    this.trail = new Trail(servers, id);
    this.judge = new Judge(servers, trail);
    this.askedAt = System.nanoTime() - OFFER_LASTS.toNanos();
  }

  BatchRun(Servers servers, Poller poller, BatchView view) {
    this(servers, poller, BatchId.of(view));
    trail.note(view);
    if (view.hasEnded()) {
      offer.set(new Offer(view, System.nanoTime()));
    }
  }

  BatchId batchId() {
    return trail.id();
  }

  /** Whether the next status needs Livy's word. */
  boolean needsLivy() {
    Offer waiting = offer.get();
    return !ended && (waiting == null || !waiting.view().hasEnded());
  }

  /** Hands over a view that a list call, begun at the given time, has brought. */
  void offer(BatchView view, long listedAt) {
    if (trail.matches(view)) {
      offer.set(new Offer(view, listedAt));
    }
  }

  /** Hands over a failure of Livy's that has just been seen, to stand in for the next call. */
  void offer(UnreachableException failure) {
    outage = new Outage(failure, System.nanoTime());
  }

  /** Livy has answered since. */
  void forgetOutage() {
    outage = null;
  }

  /** The state by a view, without the listeners and the logging of {@link #status()}. */
  RunState stateBy(BatchView view) {
    return judge.decide(Optional.of(view)).state();
  }

  @Override
  protected RunStatus fetch() {
    Judge.Verdict verdict = judge.decide(takeOffer().map(trail::note).or(this::ask));
    ended = verdict.state().isFinal();
    int number = trail.id().number();
    return RunStatus.builder(
            trail.name().map(name -> "Batch \"" + name + "\"").orElse("Batch"), verdict.state())
        .systemId(number == BatchId.UNNUMBERED ? "" : String.valueOf(number))
        .systemState(verdict.word())
        .message(verdict.message())
        .trackingUrl(
            trail
                .sparkUiUrl()
                .or(() -> trail.view().map(view -> servers.livy().pageOf(number)))
                .orElse(null))
        .build();
  }

  private Optional<BatchView> takeOffer() {
    return Optional.ofNullable(offer.getAndSet(null))
        .filter(
            waiting ->
                waiting.view().hasEnded()
                    || (waiting.askedAt() - askedAt >= 0
                        && Threads.since(waiting.askedAt()).compareTo(OFFER_LASTS) < 0))
        .map(Offer::view);
  }

  private Optional<BatchView> ask() {
    Outage seen = outage;
    outage = null;
    if (seen != null && Threads.since(seen.at()).compareTo(OFFER_LASTS) < 0) {
      throw seen.failure();
    }
    askedAt = System.nanoTime();
    return trail.askLivy();
  }

  @Override
  protected Diagnosis diagnose(RunStatus status) {
    return new Inquest(servers, trail).explain(status);
  }

  @Override
  protected void kill() {
    new Cancellation(servers, trail).run();
  }

  @Override
  protected LogTail tail() {
    RingTail ring = new RingTail(trail::log, Keys.LIVY_LOG_SIZE.count(servers.config()));
    return (line, hasEnded) ->
        ring.drain(
            text -> {
              loggedAt = System.nanoTime();
              line.accept(text);
            },
            hasEnded);
  }

  @Override
  protected Duration tailInterval() {
    return Threads.since(loggedAt).compareTo(QUIET_AFTER) < 0 ? BUSY_TAIL : super.tailInterval();
  }

  @Override
  protected String whyUnfinished(RunStatus status) {
    List<String> lastLines =
        trail.view().map(view -> BatchLog.of(view.logEnd(), 0).lines()).orElse(List.of());
    return (status.message()
            + (lastLines.isEmpty()
                ? ""
                : " The last line of its log: "
                    + Secrets.mask(lastLines.get(lastLines.size() - 1))))
        .strip();
  }

  @Override
  public void delete() {
    RunStatus status = status();
    if (!status.state().isFinal()) {
      throw new HowdahException(
          status.title()
              + " is still "
              + status.state()
              + ", so it was not deleted: Livy would kill it. Await it first, or call cancel().");
    }
    trail.keepLog();
    trail.askLivy().ifPresent(servers.livy()::delete);
  }

  @Override
  public LivyRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }

  @Override
  public Optional<String> name() {
    return lasting(trail::name);
  }

  @Override
  public Optional<String> owner() {
    return lasting(() -> trail.view().map(BatchView::owner));
  }

  @Override
  public Optional<String> proxyUser() {
    return lasting(() -> trail.view().map(BatchView::proxyUser));
  }

  @Override
  public Optional<String> applicationId() {
    return trail.applicationId().or(() -> afterAsking(trail::applicationId));
  }

  @Override
  public Optional<String> sparkUiUrl() {
    return trail.sparkUiUrl().or(() -> afterAsking(trail::sparkUiUrl));
  }

  /** A fact that any view of the batch has. */
  private Optional<String> lasting(Supplier<Optional<String>> fact) {
    return trail.view().isPresent() ? fact.get() : afterAsking(fact);
  }

  private Optional<String> afterAsking(Supplier<Optional<String>> fact) {
    var unused = status();
    return fact.get();
  }
}
