package io.howdah.internal.stage;

import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Cleans a stage. A lease lasts for the grace period, and after that for as long as its holder
 * runs. A file goes when it is older than the grace period and no lease names it.
 *
 * <p>A sweeper posts a marker and then reads the leases; a submitter writes its lease and then
 * waits for markers to go. So either the sweeper sees the lease, or the submitter sees what was
 * deleted.
 */
final class Sweep {
  private static final String DONE = "swept";
  private static final String MARKER = "sweeping-";
  private static final Duration DELETING = Duration.ofSeconds(10);
  private static final Duration PRESUMED_DEAD = Duration.ofSeconds(60);

  private final StageStore store;
  private final Duration grace;

  Sweep(StageStore store, Duration grace) {
    this.store = store;
    this.grace = grace;
  }

  void awaitOthers() {
    for (StageStore.Item item : store.list("")) {
      if (item.name().startsWith(MARKER)
          && !Threads.waitUntil(
              () -> find(item.name()).isEmpty(), Duration.ofMillis(100), PRESUMED_DEAD)) {
        store.delete(item.name());
      }
    }
  }

  /** Gives the start of the grace period, if a sweep was due. */
  Optional<Instant> runIfDue(Predicate<String> stillRunning) {
    Instant due = Instant.now().minus(grace.dividedBy(7));
    if (find(DONE).filter(last -> last.modified().isAfter(due)).isPresent()) {
      return Optional.empty();
    }
    store.write(DONE, InputStream.nullInputStream());
    Instant expired =
        find(DONE).map(StageStore.Item::modified).orElseGet(Instant::now).minus(grace);
    older(Stage.UPLOADS, expired).forEach(name -> store.delete(Stage.UPLOADS + "/" + name));
    for (String name : older(Stage.LEASES, expired)) {
      if (lease(name).limit(1).noneMatch(stillRunning)) {
        store.delete(Stage.LEASES + "/" + name);
      }
    }

    Set<String> unused = older(Stage.FILES, expired);
    Set<String> leasesRead = new HashSet<>();
    spareLeased(unused, leasesRead);
    if (!unused.isEmpty()) {
      delete(unused, leasesRead);
    }
    return Optional.of(expired);
  }

  private void delete(Set<String> unused, Set<String> leasesRead) {
    String marker = MARKER + Digests.random();
    String bin = Stage.UPLOADS + "/" + marker;
    long start = System.nanoTime();
    store.write(marker, InputStream.nullInputStream());
    try {
      spareLeased(unused, leasesRead);
      // Moved first, since deleting a folder is not atomic in every store.
      unused.stream()
          .takeWhile(hash -> Threads.since(start).compareTo(DELETING) < 0)
          .forEach(hash -> store.moveInto(Stage.FILES + "/" + hash, bin));
    } finally {
      store.delete(marker);
    }
    store.delete(bin);
  }

  private void spareLeased(Set<String> unused, Set<String> leasesRead) {
    if (unused.isEmpty()) {
      return;
    }
    for (StageStore.Item item : store.list(Stage.LEASES)) {
      if (!leasesRead.contains(item.name())) {
        List<String> lines = lease(item.name()).toList();
        lines.forEach(unused::remove);
        // A lease that is still being written reads as empty, and is read again.
        if (!lines.isEmpty()) {
          leasesRead.add(item.name());
        }
      }
    }
  }

  private Stream<String> lease(String name) {
    return store.read(Stage.LEASES + "/" + name).orElse("").lines();
  }

  private Set<String> older(String folder, Instant limit) {
    return store.list(folder).stream()
        .filter(item -> item.modified().isBefore(limit))
        .map(StageStore.Item::name)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private Optional<StageStore.Item> find(String name) {
    return store.list("").stream().filter(item -> item.name().equals(name)).findFirst();
  }
}
