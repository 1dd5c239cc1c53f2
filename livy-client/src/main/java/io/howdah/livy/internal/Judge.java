package io.howdah.livy.internal;

import io.howdah.HowdahException;
import io.howdah.RunState;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.livy.Livy;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides where one batch stands. Livy's word is only about spark-submit and about what Livy last
 * heard from YARN, so whoever runs the driver is asked where that can differ. Not thread-safe.
 */
final class Judge {
  static final String NEVER_STARTED =
      "Livy refused this batch after it had listed it, and will never start it.";

  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);

  private final Servers servers;
  private final Trail trail;
  private @Nullable Long oddSince;

  /** A state, with the word for it of the system that was believed. */
  record Verdict(RunState state, String word, String message) {}

  Judge(Servers servers, Trail trail) {
    this.servers = servers;
    this.trail = trail;
  }

  /** Takes Livy's present view, which is empty if it no longer holds the batch. */
  Verdict decide(Optional<BatchView> view) {
    return view.isPresent() ? held(view.get()) : forgotten();
  }

  private Verdict held(BatchView view) {
    if (view.state().isEmpty()) {
      return unknownWord(view);
    }
    if (!view.looksLikeGhost()) {
      oddSince = null;
    } else if (hasBeenOddFor(servers.timeout()) && servers.livy().isGhost(view)) {
      return new Verdict(RunState.FAILED, view.word(), NEVER_STARTED);
    }
    Verdict livys = new Verdict(view.state().get(), view.word(), "");
    if (view.hasEnded()) {
      trail.searchMaster();
    }
    if (trail.driver().isPresent()) {
      return standalone(Optional.of(view));
    }
    if (livys.state() == RunState.SUCCEEDED && mayBeOnlyHandedOver(view)) {
      return new Verdict(
          RunState.UNKNOWN,
          view.word(),
          "spark-submit may only have handed the driver to a standalone master, and did not log its id. "
              + (servers.master().isPresent()
                  ? "The master does not know it."
                  : "Set " + Keys.SPARK_WEB.name() + " so that the master can be asked."));
    }
    return livys.state() == RunState.FAILED && view.isOnYarn()
        ? secondOpinion().orElse(livys)
        : livys;
  }

  /** Where Spark logs only warnings, such a handover looks like a job that has run. */
  private boolean mayBeOnlyHandedOver(BatchView view) {
    if (DriverNews.wentByRest(view.logEnd())) {
      return true;
    }
    if (view.isOnYarn() || servers.master().isPresent()) {
      return false;
    }
    return BatchName.parse(view.name()).filter(BatchName::byMaster).isPresent()
        || (view.endsInWarningsAlone() && DriverNews.wentByRest(trail.keepLog()));
  }

  private Verdict unknownWord(BatchView view) {
    String message =
        "Livy calls the batch \"" + view.word() + "\", a state that Howdah does not know.";
    if (hasBeenOddFor(Keys.OUTAGE_LIMIT.duration(servers.config()))) {
      throw new HowdahException(
          message
              + " It has done so for longer than "
              + Keys.OUTAGE_LIMIT.name()
              + ". See "
              + servers.livy().pageOf(view.number())
              + ".");
    }
    return new Verdict(RunState.RUNNING, view.word(), message);
  }

  private boolean hasBeenOddFor(Duration limit) {
    if (oddSince == null) {
      oddSince = System.nanoTime();
    }
    return Threads.since(oddSince).compareTo(limit) >= 0;
  }

  /** SparkYarnApp calls a batch dead as soon as one of its own calls to YARN fails. */
  private Optional<Verdict> secondOpinion() {
    try {
      return trail
          .askYarn()
          .map(Judge::onYarn)
          .filter(verdict -> verdict.state() != RunState.UNKNOWN);
    } catch (HowdahException e) {
      // An address that may be wrong must not hide every failure.
      if (trail.application().isPresent()
          || (e instanceof UnreachableException && servers.yarn().orElseThrow().hasBeenHeard())
          || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      LOG.warn("YARN could not confirm that {} failed. {}", trail.id(), e.getMessage());
      return Optional.empty();
    }
  }

  private Verdict forgotten() {
    Kills.Phase kill = servers.kills().of(trail.id());
    if (kill == Kills.Phase.ASKED) {
      return new Verdict(RunState.RUNNING, "shutting_down", "");
    }
    trail.searchMaster();
    if (trail.driver().isPresent()) {
      return standalone(Optional.empty());
    }
    if (kill == Kills.Phase.DONE) {
      // The batch may have ended by itself just before, and then YARN knows better.
      return secondOpinion().orElse(new Verdict(RunState.CANCELLED, "killed", ""));
    }
    return trail.askYarn().map(Judge::onYarn).orElseGet(this::lost);
  }

  private Verdict lost() {
    return new Verdict(
        RunState.UNKNOWN,
        "not found",
        "Livy drops a batch when it is deleted or killed, 10 minutes after its end (livy.server.session.state-retain.sec), and in a restart. "
            + (servers.yarn().isPresent()
                ? "YARN does not know it either."
                : "If Livy runs on YARN, set "
                    + Keys.YARN_WEB.name()
                    + " so that YARN can be asked."));
  }

  private static Verdict onYarn(YarnApi.Application app) {
    return new Verdict(
        app.state(),
        app.word(),
        app.state() == RunState.UNKNOWN
            ? "YARN says that "
                + app.id()
                + " ended as "
                + app.finalStatus()
                + ", but in client mode it says so whatever became of the driver, and it does not show that this was cluster mode."
            : "");
  }

  /** Here spark-submit exits with 0 however the driver ends, and the driver outlives it. */
  private Verdict standalone(Optional<BatchView> view) {
    DriverNews news = trail.driver().orElseThrow();
    Optional<String> word =
        Optional.ofNullable(news.lastWord())
            .or(() -> trail.askMaster().map(SparkMaster.Driver::word));
    String driver = "Its driver is " + news.id() + " on the standalone master.";
    if (word.isPresent()) {
      RunState state = SparkMaster.stateOf(word.get());
      return new Verdict(
          state,
          word.get(),
          state == RunState.UNKNOWN
              ? driver + " Its worker was lost, and it goes on under a new id."
              : driver);
    }
    if (view.isPresent() && !view.get().hasEnded()) {
      return new Verdict(RunState.RUNNING, view.get().word(), driver);
    }
    if (view.isPresent() && DriverNews.couldNotRun(trail.keepLog())) {
      return new Verdict(RunState.FAILED, "ERROR", driver);
    }
    return new Verdict(
        RunState.UNKNOWN,
        view.map(BatchView::word).orElse("not found"),
        driver
            + " spark-submit ended without its outcome, and "
            + (servers.master().isPresent()
                ? "the master has forgotten it."
                : "it may still run. Set "
                    + Keys.SPARK_WEB.name()
                    + " so that the master can be asked."));
  }
}
