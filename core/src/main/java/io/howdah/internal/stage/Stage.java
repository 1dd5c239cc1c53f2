package io.howdah.internal.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps files where the cluster can read them, under the hash of their name and content.
 * Thread-safe, also among processes.
 *
 * <p>A file appears in {@code files/<hash>/} whole or not at all, and is never touched again: YARN
 * fails a job whose resource has a new time stamp. Each use is noted in {@code leases/}, for {@link
 * Sweep}.
 */
public final class Stage {
  static final String FILES = "files";
  static final String LEASES = "leases";
  static final String UPLOADS = "uploads";

  private static final Logger LOG = LoggerFactory.getLogger(Stage.class);
  private static final int PARALLEL_UPLOADS = 8;
  private static final int BUFFER = 1 << 16;

  private final StageStore store;
  private final Sweep sweep;

  /** A file on the stage, and whether this call had to upload it. */
  public record Staged(String name, URI uri, boolean uploaded) {}

  /** The checksum is much cheaper than the hash, and shows whether the same bytes were sent. */
  private record Hashed(Path file, String hash, long checksum) {
    String name() {
      return file.getFileName().toString();
    }

    String path() {
      return hash + "/" + name();
    }
  }

  public Stage(StageStore store, ClusterConfig config) {
    this.store = store;
    this.sweep = new Sweep(store, Keys.STAGE_GRACE.duration(config));
  }

  /**
   * Stages local files, and gives them back in the same order.
   *
   * @param holder one line that lets {@link #sweepIfDue} ask whether the run still needs them
   */
  public List<Staged> put(String holder, List<Path> files) {
    List<Hashed> hashed =
        Threads.map("hash", Runtime.getRuntime().availableProcessors(), files, Stage::hash);
    // Uploads need not wait for the lease. Only a look after both shows what no sweep can take.
    List<Hashed> missing = new ArrayList<>(missing(hashed));
    upload(missing, () -> lease(holder, hashed));
    List<Hashed> swept = missing(hashed);
    upload(swept, () -> {});
    swept.stream().filter(file -> !missing.contains(file)).forEach(missing::add);
    LOG.info(
        "Uploaded {} of {} files: {}",
        missing.size(),
        files.size(),
        missing.stream().map(Hashed::name).toList());
    Set<Hashed> uploaded = Set.copyOf(missing);
    return hashed.stream()
        .map(
            file ->
                new Staged(
                    file.name(), store.uri(FILES + "/" + file.path()), uploaded.contains(file)))
        .toList();
  }

  /**
   * Deletes what has not been used for the grace period, unless that was done lately. A failure is
   * only logged, since no run depends on it.
   *
   * @param stillRunning says of an old lease's holder whether it may still need its files
   */
  public void sweepIfDue(Predicate<String> stillRunning) {
    sweepIfDue(stillRunning, expired -> {});
  }

  /**
   * With a further step, for a client's own records, that is given the start of the grace period.
   */
  public void sweepIfDue(Predicate<String> stillRunning, Consumer<Instant> then) {
    try {
      sweep.runIfDue(stillRunning).ifPresent(then);
    } catch (HowdahException e) {
      LOG.warn("The stage was not cleaned up", e);
    }
  }

  private void lease(String holder, List<Hashed> files) {
    List<String> lines =
        Stream.concat(Stream.of(holder), files.stream().map(Hashed::hash)).toList();
    store.write(
        LEASES + "/" + Digests.random(),
        new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8)));
    sweep.awaitOthers();
  }

  private List<Hashed> missing(List<Hashed> files) {
    Set<String> present =
        store.list(FILES).stream()
            .map(StageStore.Item::name)
            .collect(Collectors.toCollection(HashSet::new));
    return files.stream().filter(file -> present.add(file.hash())).toList();
  }

  private void upload(List<Hashed> files, Runnable meanwhile) {
    String scratch = UPLOADS + "/" + Digests.random();
    List<Runnable> steps = new ArrayList<>(List.of(meanwhile));
    files.forEach(file -> steps.add(() -> upload(file, scratch)));
    Threads.map(
        "upload",
        PARALLEL_UPLOADS,
        steps,
        step -> {
          step.run();
          return step;
        });
    if (!files.isEmpty()) {
      store.delete(scratch);
    }
  }

  private void upload(Hashed file, String scratch) {
    if (read(file.file(), in -> store.write(scratch + "/" + file.path(), in)) != file.checksum()) {
      throw new HowdahException(
          file.file()
              + " changed while it was being uploaded. Let the build finish, and submit again.");
    }
    store.moveInto(scratch + "/" + file.hash(), FILES);
  }

  private static Hashed hash(Path file) {
    MessageDigest digest = Digests.start();
    digest.update((file.getFileName() + "/").getBytes(UTF_8));
    long checksum =
        read(
            file,
            in -> in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest)));
    return new Hashed(file, Digests.finish(digest), checksum);
  }

  private interface Reader {
    void read(InputStream in) throws IOException;
  }

  /** Gives the checksum of what the reader has read. */
  private static long read(Path file, Reader reader) {
    try (var in =
        new CheckedInputStream(
            new BufferedInputStream(Files.newInputStream(file), BUFFER), new CRC32C())) {
      reader.read(in);
      return in.getChecksum().getValue();
    } catch (IOException e) {
      throw new HowdahException("Could not read " + file + " to stage it: " + e, e);
    }
  }
}
