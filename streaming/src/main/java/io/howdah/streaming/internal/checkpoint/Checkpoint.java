package io.howdah.streaming.internal.checkpoint;

import io.howdah.HowdahException;
import io.howdah.hadoop.internal.HadoopDiagnoses;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A query's checkpoint, which is this process's until it is closed. */
public final class Checkpoint implements AutoCloseable {
  /** Howdah's folder among Spark's. */
  static final String OURS = "howdah";

  private static final Logger LOG = LoggerFactory.getLogger(Checkpoint.class);

  private final FileSystem files;
  private final Path path;

  /** Null for a temporary checkpoint, which nobody else knows of. */
  private final @Nullable Ownership ownership;

  Checkpoint(FileSystem files, Path path, @Nullable Ownership ownership) {
    this.files = files;
    this.path = path;
    this.ownership = ownership;
  }

  public String location() {
    return path.toString();
  }

  public boolean isOnThisMachine() {
    return isOnThisMachine(path);
  }

  static boolean isOnThisMachine(Path qualified) {
    return "file".equals(qualified.toUri().getScheme());
  }

  /** Why the run must stop writing, if it must. */
  public Optional<HowdahException> loss() {
    return ownership == null ? Optional.empty() : ownership.loss();
  }

  /** Deletes all that Spark wrote. */
  public void clear() {
    try {
      for (FileStatus entry : files.listStatus(path)) {
        if (!entry.getPath().getName().equals(OURS)) {
          files.delete(entry.getPath(), true);
        }
      }
    } catch (IOException e) {
      throw HadoopDiagnoses.explain("delete the checkpoint " + path, e);
    }
  }

  @Override
  public void close() {
    if (ownership != null) {
      ownership.close();
      return;
    }
    try {
      files.delete(path, true);
    } catch (IOException e) {
      LOG.warn("Could not delete the temporary checkpoint {}: {}", path, e.toString());
    }
  }
}
