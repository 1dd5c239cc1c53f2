package io.howdah.hadoop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.internal.Mutex;
import io.howdah.internal.config.Keys;
import io.howdah.internal.stage.StageStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * One of a user's private folders on the cluster's file system, such as the stage of one engine.
 */
public final class HadoopStore implements StageStore {
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  private final Hadoop hadoop;
  private final String purpose;
  private final Mutex claiming = new Mutex();
  private @Nullable Path root;

  /** Nothing is dialled or created before the first use. */
  public HadoopStore(Hadoop hadoop, String purpose) {
    this.hadoop = hadoop;
    this.purpose = purpose;
  }

  @Override
  public URI uri(String path) {
    return resolve(path).toUri();
  }

  @Override
  public List<Item> list(String folder) {
    return on("list", folder, Paths::list).orElse(List.of()).stream()
        .map(
            child ->
                new Item(
                    child.getPath().getName(), Instant.ofEpochMilli(child.getModificationTime())))
        .toList();
  }

  @Override
  public void write(String path, InputStream content) {
    on(
        "write",
        path,
        (files, file) -> {
          try (OutputStream out = files.create(file, true, 1 << 17)) {
            return content.transferTo(out);
          }
        });
  }

  @Override
  public Optional<String> read(String path) {
    return on(
        "read",
        path,
        (files, file) -> {
          try (InputStream in = files.open(file)) {
            return Optional.of(new String(in.readAllBytes(), UTF_8));
          } catch (FileNotFoundException absent) {
            return Optional.empty();
          }
        });
  }

  @Override
  public void moveInto(String folder, String parent) {
    on(
        "move",
        folder,
        (files, source) -> {
          Path target = new Path(resolve(parent), source.getName());
          try {
            Paths.renameUnlessTaken(files, source, target);
          } catch (FileNotFoundException noParent) {
            files.mkdirs(target.getParent());
            Paths.renameUnlessTaken(files, source, target);
          }
          return target;
        });
  }

  @Override
  public void delete(String path) {
    on("delete", path, (files, tree) -> files.delete(tree, true));
  }

  /** Runs on a path of this folder, as its user. */
  public <T> T on(String verb, String path, Hadoop.FileAction<T> action) {
    return hadoop.onFile(verb, resolve(path).toString(), action);
  }

  private Path resolve(String path) {
    Path top = claiming.call(this::root);
    return path.isEmpty() ? top : Paths.child(top, path);
  }

  private Path root() {
    if (root == null) {
      // Private in itself too, since a server such as Livy may be let through the user's folder.
      root =
          hadoop.onFile(
              "create",
              new Path(usersFolder(), purpose).toString(),
              (files, folder) -> {
                checkAncestors(files, folder);
                return claim(files, folder, FsAction.NONE);
              });
    }
    return root;
  }

  /** A newcomer often has no home on the cluster, and cannot make one; anyone can write to /tmp. */
  private Path usersFolder() {
    String user = hadoop.identity().name();
    Optional<String> chosen = Keys.STAGE.find(hadoop.config());
    if (chosen.isPresent()) {
      return hadoop.onFile(
          "create the stage in",
          chosen.get(),
          (files, parent) -> claim(files, Paths.child(parent, user)));
    }
    return hadoop.onFile(
        "create the stage in",
        hadoop.home().toString(),
        (files, home) -> {
          Path inTmp = files.makeQualified(new Path("/tmp/.howdah-" + user));
          if (Paths.find(files, inTmp).filter(folder -> folder.getOwner().equals(user)).isPresent()
              && hadoop.config().localDirectory().isEmpty()) {
            return claim(files, inTmp);
          }
          try {
            files.mkdirs(home);
            return claim(files, new Path(home, ".howdah"));
          } catch (AccessControlException noHome) {
            return claim(files, inTmp);
          }
        });
  }

  /** Without Kerberos anyone can be anyone, so such a cluster is not held to this. */
  private void checkAncestors(FileSystem files, Path folder) throws IOException {
    if (!hadoop.isSecured() || !knowsOwners(folder)) {
      return;
    }
    for (Path above = folder.getParent(); above != null; above = above.getParent()) {
      FsPermission mode = files.getFileStatus(above).getPermission();
      if (mode.getOtherAction().implies(FsAction.WRITE) && !mode.getStickyBit()) {
        throw new HowdahException(
            "Anyone could put another folder in the place of the stage "
                + folder
                + ", because all may write to "
                + above.toUri().getPath()
                + ". Have its owner run `hdfs dfs -chmod +t` on it, or set "
                + Keys.STAGE.name()
                + " to another folder.");
      }
    }
  }

  /** Only HDFS knows the cluster's users as owners. */
  private static boolean knowsOwners(Path path) {
    return path.toUri().getScheme().matches("hdfs|viewfs|s?webhdfs");
  }

  /** The user's own folder, which an ACL may let a server such as Livy pass through. */
  private Path claim(FileSystem files, Path folder) throws IOException {
    return claim(files, folder, FsAction.READ_EXECUTE);
  }

  private Path claim(FileSystem files, Path folder, FsAction mostByAcl) throws IOException {
    files.mkdirs(folder, PRIVATE);
    FileStatus status = files.getFileStatus(folder);
    if (knowsOwners(folder) && !status.getOwner().equals(hadoop.identity().name())) {
      throw new HowdahException(
          "The stage "
              + folder
              + " belongs to "
              + status.getOwner()
              + ", who could replace your code in it. Have it removed, or set "
              + Keys.STAGE.name()
              + " to another folder.");
    }
    // With an ACL, the group's bits are its mask.
    FsAction mask =
        status.hasAcl() ? status.getPermission().getGroupAction().and(mostByAcl) : FsAction.NONE;
    FsPermission mode = new FsPermission(FsAction.ALL, mask, FsAction.NONE);
    if (!status.getPermission().equals(mode)) {
      files.setPermission(folder, mode);
    }
    return folder;
  }
}
