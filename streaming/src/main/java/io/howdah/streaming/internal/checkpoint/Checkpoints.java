package io.howdah.streaming.internal.checkpoint;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.hadoop.internal.Paths;
import io.howdah.internal.Digests;
import io.howdah.internal.Folders;
import io.howdah.internal.config.Keys;
import io.howdah.streaming.internal.spark.Session;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Says where each query's checkpoint lies, and takes it over. */
public final class Checkpoints {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}_]([\\p{L}\\p{N}_ .-]{0,78}[\\p{L}\\p{N}_])?");

  private final ClusterConfig config;
  private final Session session;

  public Checkpoints(ClusterConfig config, Session session) {
    this.config = config;
    this.session = session;
  }

  /** A name becomes a folder, so it must not lead out of the root. */
  public static void requireName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new InvalidInputException(
          "The name \"" + name + "\"",
          List.of(
              "it also names a checkpoint's folder. Use 1 to 80 letters, digits and _, with any of . - and space inside."));
    }
  }

  public boolean hasRoot() {
    return root().isPresent();
  }

  /**
   * Finds the checkpoint, and becomes its owner.
   *
   * @param given a location that the writer names, which wins
   * @param lasts whether the sink's output lasts. If not, the checkpoint is temporary even under a
   *     root: a look at the console must not use up the offsets of the real query.
   */
  public Checkpoint claim(String name, Optional<String> given, boolean lasts) throws IOException {
    Configuration conf = session.spark().sessionState().newHadoopConf();
    if (given.isEmpty() && !lasts) {
      Path temporary = temporary(conf);
      return new Checkpoint(temporary.getFileSystem(conf), temporary, null);
    }
    Path wanted =
        given
            .map(Path::new)
            .or(() -> root().map(root -> Paths.child(root, name)))
            .orElseThrow(() -> noRoot(name));
    FileSystem files = wanted.getFileSystem(conf);
    Path path = files.makeQualified(wanted);
    return new Checkpoint(
        files,
        path,
        Checkpoint.isOnThisMachine(path)
            ? LocalLock.acquire(new File(path.toUri().getPath()).toPath())
            : Lease.acquire(files, path, Keys.TIMEOUT.duration(config)));
  }

  private Optional<Path> root() {
    Optional<Path> local =
        config
            .localDirectory()
            .filter(directory -> session.isLocal())
            .map(directory -> new Path(directory.toUri()));
    return Keys.CHECKPOINTS
        .find(config)
        .map(root -> resolve(new Path(root), local))
        .or(
            () ->
                Optional.ofNullable(
                        session.spark().conf().get("spark.sql.streaming.checkpointLocation", null))
                    .map(Path::new))
        .or(() -> local.map(directory -> new Path(directory, "checkpoints")));
  }

  /** As for any path of Howdah's, one with no scheme is on the config's file system. */
  private Path resolve(Path root, Optional<Path> local) {
    if (root.toUri().getScheme() != null) {
      return root;
    }
    return local
        .map(directory -> Paths.child(directory, root.toUri().getPath()))
        .or(
            () ->
                Keys.HDFS
                    .find(config)
                    .filter(uri -> root.isAbsolute())
                    .map(uri -> new Path(uri, root)))
        .orElse(root);
  }

  /** Executors write the state, so on a cluster even a temporary checkpoint must be shared. */
  private Path temporary(Configuration conf) throws IOException {
    if (session.isLocal()) {
      return new Path(Folders.temporary("checkpoint").toUri());
    }
    Path parent = root().isPresent() ? root().get() : FileSystem.get(conf).getHomeDirectory();
    Path path = new Path(parent, ".temporary-" + Digests.random());
    return path.getFileSystem(conf).makeQualified(path);
  }

  private static InvalidInputException noRoot(String name) {
    return new InvalidInputException(
        "Query \"" + name + "\"",
        List.of(
            "its output lasts, so it needs a checkpoint, or each restart would write everything again. Set "
                + Keys.CHECKPOINTS.name()
                + " to a folder, such as hdfs:///checkpoints or file:///var/lib/checkpoints."));
  }
}
