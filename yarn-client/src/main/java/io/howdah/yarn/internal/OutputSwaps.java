package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.RunState;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.HadoopStore;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The record, in the user's folder on HDFS, of the outputs that jobs are to replace. */
final class OutputSwaps {
  private static final Logger LOG = LoggerFactory.getLogger(OutputSwaps.class);
  private static final String PUBLISHED = ".published";

  private final Hadoop hadoop;
  private final HadoopStore store;

  /** A job's state once its output has been dealt with, and the reason if that is another state. */
  record Outcome(RunState state, String message) {}

  OutputSwaps(Hadoop hadoop) {
    this.hadoop = hadoop;
    this.store = new HadoopStore(hadoop, "outputs");
  }

  OutputSwap begin(Path target) {
    return hadoop.onFile(
        "prepare to replace",
        target.toString(),
        (files, path) -> {
          OutputSwap swap = OutputSwap.begin(files, path);
          files.mkdirs(path.getParent());
          files.mkdirs(swap.folder(), new FsPermission((short) 0700));
          store.write(
              swap.token(),
              new ByteArrayInputStream((swap.fingerprint() + "\n" + path).getBytes(UTF_8)));
          return swap;
        });
  }

  /** Publishes or discards the output of a job that has ended. Repeatable, from any process. */
  Outcome settle(String token, RunState state, String message) {
    if (state == RunState.SUCCEEDED || (state == RunState.UNKNOWN && isPublished(token))) {
      return publish(token);
    }
    if (state != RunState.UNKNOWN) {
      tidy(() -> discard(token));
    }
    return new Outcome(state, message);
  }

  void discard(String token) {
    find(token)
        .ifPresent(
            swap -> {
              hadoop.onFile(
                  "delete",
                  swap.folder().toString(),
                  (files, folder) -> files.delete(folder, true));
              store.delete(token);
            });
  }

  /**
   * Deletes old notes of publication. Whoever attaches to such a job afterwards is told UNKNOWN.
   */
  void forgetPublished(Instant before) {
    store.list("").stream()
        .filter(note -> note.name().endsWith(PUBLISHED) && note.modified().isBefore(before))
        .forEach(note -> store.delete(note.name()));
  }

  private Outcome publish(String token) {
    Optional<OutputSwap> pending = find(token);
    Outcome success = new Outcome(RunState.SUCCEEDED, "");
    if (pending.isEmpty()) {
      return isPublished(token)
          ? success
          : new Outcome(
              RunState.UNKNOWN,
              "The job succeeded, but there is no record in "
                  + store.uri("")
                  + " of whether its output was published. Attach as the job's user, with the same howdah.stage.");
    }
    OutputSwap swap = pending.get();
    if (!isPublished(token)) {
      Optional<String> refusal = rename(swap);
      if (refusal.isPresent()) {
        return new Outcome(RunState.FAILED, refusal.get());
      }
      store.on("create", token + PUBLISHED, FileSystem::mkdirs);
    }
    tidy(
        () -> {
          hadoop.onFile(
              "clean up beside",
              swap.target().toString(),
              (files, target) -> {
                swap.cleanUp(files);
                return target;
              });
          store.delete(token);
        });
    return success;
  }

  /** Whatever stands in the way may only mean that another process has finished and cleaned up. */
  private Optional<String> rename(OutputSwap swap) {
    try {
      return hadoop
          .onFile("replace", swap.target().toString(), (files, target) -> swap.publish(files))
          .filter(refusal -> !isPublished(swap.token()));
    } catch (HowdahException e) {
      if (isPublished(swap.token())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private boolean isPublished(String token) {
    return store.on("look for", token + PUBLISHED, FileSystem::exists);
  }

  private Optional<OutputSwap> find(String token) {
    return store
        .read(token)
        .map(text -> text.split("\n", 2))
        .map(lines -> new OutputSwap(token, new Path(lines[1]), lines[0]));
  }

  /** What is left over does not change the outcome, and the next observer tries again. */
  private static void tidy(Runnable step) {
    try {
      step.run();
    } catch (HowdahException e) {
      LOG.warn("A hidden folder was left beside a job's output", e);
    }
  }
}
