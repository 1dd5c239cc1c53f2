package io.howdah.yarn.internal;

import io.howdah.hadoop.internal.Paths;
import io.howdah.internal.Digests;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The replacement of one output. The job writes to {@code new} in a hidden folder beside the
 * target; the target then moves to {@code old}, and {@code new} takes its place. Which of those
 * exist shows how far that has come, so any process can carry on from any point, and several can at
 * once.
 *
 * @param fingerprint of the target when the job was submitted
 */
record OutputSwap(String token, Path target, String fingerprint) {
  static final String TAG = "howdah-output-";
  private static final String ABSENT = "absent";

  static OutputSwap begin(FileSystem files, Path target) throws IOException {
    return new OutputSwap(Digests.random(), target, fingerprint(files, target));
  }

  String tag() {
    return TAG + token;
  }

  Path folder() {
    return new Path(target.getParent(), "_howdah-" + token);
  }

  Path newOutput() {
    return new Path(folder(), "new");
  }

  private Path oldOutput() {
    return new Path(folder(), "old");
  }

  /** Does the renames that are left, and otherwise says why not. */
  Optional<String> publish(FileSystem files) throws IOException {
    try {
      if (files.exists(newOutput()) && !files.exists(oldOutput())) {
        if (!fingerprint(files, target).equals(fingerprint)) {
          return files.exists(oldOutput()) ? publish(files) : unlessDone(files, changed());
        }
        if (!fingerprint.equals(ABSENT)) {
          inheritAccess(files);
          Paths.renameUnlessTaken(files, target, oldOutput());
        }
      }
      if (files.exists(newOutput())) {
        Paths.rename(files, newOutput(), target);
      }
      return unlessDone(
          files,
          "The job succeeded, but its output "
              + newOutput()
              + " is gone. "
              + target
              + " was left as it was.");
    } catch (IOException e) {
      if (files.exists(newOutput())
          && (fingerprint.equals(ABSENT) || files.exists(oldOutput()))
          && files.exists(target)) {
        return unlessDone(files, changed());
      }
      if (unlessDone(files, "").isPresent()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** The last rename has happened if the folder is there without the new output. */
  private Optional<String> unlessDone(FileSystem files, String refusal) throws IOException {
    boolean done =
        !files.exists(newOutput())
            && files.exists(folder())
            && files.exists(target)
            && (fingerprint.equals(ABSENT) || files.exists(oldOutput()));
    return done ? Optional.empty() : Optional.of(refusal);
  }

  private String changed() {
    return "The job succeeded, but "
        + target
        + " has changed since it was submitted, so it was not replaced. The job's output is in "
        + newOutput()
        + ".";
  }

  private void inheritAccess(FileSystem files) throws IOException {
    Optional<FileStatus> old = Paths.find(files, target);
    if (old.isPresent() && !files.exists(oldOutput())) {
      Paths.inheritAccess(files, old.get(), newOutput());
    }
  }

  /** Removes the folder, with the old output going to the trash where there is one. */
  void cleanUp(FileSystem files) throws IOException {
    // Renamed first, so that a slower process cannot move the new target into it.
    Path spent = folder().suffix("-old");
    if (files.exists(folder())) {
      try {
        Paths.rename(files, folder(), spent);
      } catch (IOException e) {
        if (files.exists(folder())) {
          throw e;
        }
      }
    }
    Paths.trash(files, new Path(spent, "old"));
    files.delete(spent, true);
  }

  private static String fingerprint(FileSystem files, Path target) throws IOException {
    StringBuilder listing = new StringBuilder();
    try {
      describe(files, files.getFileStatus(target), listing);
    } catch (FileNotFoundException e) {
      return listing.isEmpty() ? ABSENT : "changing";
    }
    return Digests.of(listing.toString());
  }

  private static void describe(FileSystem files, FileStatus status, StringBuilder listing)
      throws IOException {
    listing
        .append(status.getPath().toUri().getPath())
        .append(' ')
        .append(status.getLen())
        .append(' ')
        .append(status.getModificationTime())
        .append('\n');
    if (status.isDirectory()) {
      for (FileStatus child : Stream.of(files.listStatus(status.getPath())).sorted().toList()) {
        describe(files, child, listing);
      }
    }
  }
}
