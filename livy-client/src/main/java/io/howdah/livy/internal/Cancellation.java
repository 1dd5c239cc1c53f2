package io.howdah.livy.internal;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.livy.Livy;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops a batch, wherever its driver runs. */
final class Cancellation {
  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final Servers servers;
  private final Trail trail;

  Cancellation(Servers servers, Trail trail) {
    this.servers = servers;
    this.trail = trail;
  }

  void run() {
    // Killing spark-submit in the middle of a handover would leave a driver that nobody knows.
    Threads.waitUntil(
        () -> !DriverNews.isImminent(trail.keepLog()) || isOverInLivy(), PAUSE, servers.timeout());
    trail.searchMaster();
    if (trail.driver().isPresent()) {
      killDriver(trail.driver().get().id());
      return;
    }
    Optional<BatchView> running = trail.askLivy().filter(view -> !view.hasEnded());
    if (running.isEmpty()) {
      killOnYarn();
      return;
    }
    killInLivy(running.get());
    if (running.get().isOnYarn()) {
      try {
        // Session.stop only logs its failure to kill the application.
        killOnYarn();
      } catch (HowdahException e) {
        LOG.warn("YARN could not confirm that {} was killed. {}", trail.id(), e.getMessage());
      }
    }
  }

  private boolean isOverInLivy() {
    return trail.askLivy().filter(view -> !view.hasEnded()).isEmpty();
  }

  private void killInLivy(BatchView batch) {
    servers.kills().note(trail.id(), Kills.Phase.ASKED);
    boolean killed = false;
    try {
      killed = delete(batch);
    } finally {
      servers.kills().note(trail.id(), killed ? Kills.Phase.DONE : Kills.Phase.NONE);
    }
  }

  private boolean delete(BatchView batch) {
    try {
      return servers.livy().delete(batch);
    } catch (UnreachableException lost) {
      if (Http.wasNeverSent(lost)
          || !Threads.waitUntil(() -> trail.askLivy().isEmpty(), PAUSE, servers.timeout())) {
        throw lost;
      }
      return true;
    }
  }

  private void killOnYarn() {
    trail
        .askYarn()
        .filter(app -> !app.state().isFinal())
        .ifPresent(app -> servers.yarn().orElseThrow().kill(app));
  }

  /** Livy is left alone: its DELETE would end only spark-submit, and with it the driver's trace. */
  private void killDriver(String id) {
    String byHand = "run: spark-class org.apache.spark.deploy.Client kill <master> " + id;
    if (servers.master().isEmpty()) {
      throw failure(
          id,
          "Livy cannot reach a driver on a standalone master.",
          "set " + Keys.SPARK_WEB.name() + " to the master's web address, or " + byHand);
    }
    if (trail.askMaster().isEmpty()) {
      throw failure(
          id,
          "the master does not know it.",
          "check that " + Keys.SPARK_WEB.name() + " names the master that Livy submits to.");
    }
    servers.master().get().kill(id);
    if (!Threads.waitUntil(
        () ->
            trail
                .askMaster()
                .filter(driver -> !SparkMaster.stateOf(driver.word()).isFinal())
                .isEmpty(),
        PAUSE,
        servers.timeout())) {
      throw failure(
          id,
          "the master did not stop it.",
          "have an admin allow it (spark.ui.killEnabled, spark.modify.acls), or " + byHand);
    }
  }

  private HowdahException failure(String driver, String cause, String fix) {
    return new HowdahException(
        DiagnosisTable.message(
            "cancel " + trail.id() + ", whose driver " + driver + " goes on",
            Diagnosis.of(cause, "", fix)));
  }
}
