package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.OutcomeUnknownException;
import io.howdah.hadoop.internal.HadoopStore;
import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.stage.StageStore;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * Idempotency keys, as records in the user's folder on HDFS. A record is made atomically, just
 * before its job goes to YARN. If that job never arrives or is forgotten, the key's next record,
 * with the next number, takes its place.
 */
final class Claims {
  private static final String DRAFTS = "drafts";

  private final Session session;
  private final HadoopStore store;
  private final Duration patience;

  private record Claim(int number, RunId run, String jobFolder, Instant made) {}

  Claims(Session session) {
    this.session = session;
    this.store = new HadoopStore(session.hadoop(), "keys");
    this.patience = Keys.TIMEOUT.duration(session.hadoop().config());
  }

  /** The run that has this key, if the cluster remembers it. */
  Optional<RunId> find(String key) {
    return latest(Digests.of(key)).map(Claim::run).filter(session::isRemembered);
  }

  /** Claims the key and hands the job over, or gives the run that has the key already. */
  Optional<RunId> once(String text, RunId run, Path jobFolder, Runnable handOver) {
    String key = Digests.of(text);
    while (true) {
      Optional<Claim> before = latest(key);
      if (before.filter(claim -> claim.run().equals(run)).isPresent()) {
        handOver(key, before.get(), handOver);
        return Optional.empty();
      }
      if (before.isPresent() && arrives(key, before.get())) {
        return before.map(Claim::run);
      }
      int number = before.map(claim -> claim.number() + 1).orElse(0);
      String draft = DRAFTS + "/" + run.job();
      store.write(
          draft + "/" + number + "/run",
          new ByteArrayInputStream((run + "\n" + jobFolder).getBytes(UTF_8)));
      store.moveInto(draft + "/" + number, key);
      store.delete(draft);
    }
  }

  private void handOver(String key, Claim claim, Runnable handOver) {
    try {
      handOver.run();
    } catch (OutcomeUnknownException e) {
      throw e;
    } catch (HowdahException refused) {
      store.delete(key + "/" + claim.number());
      throw refused;
    }
  }

  /**
   * Gives a fresh claim's job time to reach YARN. Then takes its files, so that it cannot start
   * late.
   */
  private boolean arrives(String key, Claim claim) {
    Duration left = patience.minus(Duration.between(claim.made(), Instant.now()));
    Threads.waitUntil(
        () -> session.isRemembered(claim.run()) || !latest(key).equals(Optional.of(claim)),
        Duration.ofMillis(100),
        Collections.min(List.of(left, patience)));
    if (session.isRemembered(claim.run()) && latest(key).equals(Optional.of(claim))) {
      return true;
    }
    session
        .hadoop()
        .onFile("delete", claim.jobFolder(), (files, folder) -> files.delete(folder, true));
    return false;
  }

  /** Deletes the old records whose jobs the cluster has forgotten. */
  void forget(Instant before) {
    for (StageStore.Item key : store.list("")) {
      if (key.modified().isBefore(before)
          && !key.name().equals(DRAFTS)
          && latest(key.name()).map(Claim::run).filter(session::isRemembered).isEmpty()) {
        store.delete(key.name());
      }
    }
  }

  private Optional<Claim> latest(String folder) {
    return store.list(folder).stream()
        .max(Comparator.comparingInt(item -> Integer.parseInt(item.name())))
        .flatMap(
            item ->
                store
                    .read(folder + "/" + item.name() + "/run")
                    .map(text -> text.split("\n", 2))
                    .map(
                        lines ->
                            new Claim(
                                Integer.parseInt(item.name()),
                                RunId.parse(lines[0]),
                                lines[1],
                                item.modified())));
  }
}
