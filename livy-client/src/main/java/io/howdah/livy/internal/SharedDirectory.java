package io.howdah.livy.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.stage.DirectoryStore;
import io.howdah.internal.stage.StageStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stage in a directory that Livy sees under the same path. */
final class SharedDirectory {
  private SharedDirectory() {}

  static StageStore open(URI shared, ClusterConfig config) {
    Path users = Path.of(URI.create("file://" + shared.getRawPath())).resolve(config.user());
    Path root = users.resolve(Stages.ENGINE);
    DirectoryStore store = new DirectoryStore(root);
    try {
      requireOwn(users, root);
      Optional<String> reader = Keys.LIVY_USER.find(config);
      if (reader.isPresent() && !reader.get().equals(Files.getOwner(root).getName())) {
        // The default entry reaches the files to come, whatever the umask.
        String read = "u:" + reader.get() + ":rX";
        grant(config, "-m", "u:" + reader.get() + ":x", users.toString());
        grant(config, "-R", "-m", read + ",d:" + read, root.toString());
      }
    } catch (IOException e) {
      throw new HowdahException(
          "Could not use "
              + root
              + " as the stage: "
              + e
              + ". Set "
              + Keys.LIVY_STAGE.name()
              + " to a directory that you can write.",
          e);
    }
    return store;
  }

  /** Who owns a new file says who we are, also where the JVM's user has no name. */
  private static void requireOwn(Path users, Path root) throws IOException {
    Path probe = Files.createTempFile(root, "owner-", "");
    UserPrincipal me = Files.getOwner(probe);
    Files.delete(probe);
    for (Path folder : List.of(users, root)) {
      if (!Files.getOwner(folder).equals(me)) {
        throw HdfsClaim.foreign(folder.toString(), Files.getOwner(folder).getName());
      }
    }
  }

  /** Java has no API for POSIX access lists. */
  private static void grant(ClusterConfig config, String... arguments) {
    List<String> command = Stream.concat(Stream.of("setfacl"), Stream.of(arguments)).toList();
    String trouble;
    try {
      Process setfacl = new ProcessBuilder(command).redirectErrorStream(true).start();
      if (!Threads.waitFor(setfacl.onExit(), Keys.TIMEOUT.duration(config))) {
        setfacl.destroyForcibly();
        trouble = "it did not end";
      } else if (setfacl.exitValue() == 0) {
        return;
      } else {
        trouble = new String(setfacl.getInputStream().readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      trouble = String.valueOf(e.getMessage());
    }
    throw new HowdahException(
        DiagnosisTable.message(
            "give " + Keys.LIVY_USER.require(config) + " read access to the stage",
            Diagnosis.of(
                "this failed: " + String.join(" ", command),
                trouble,
                "install setfacl (the package acl), and check "
                    + Keys.LIVY_USER.name()
                    + ". Or stage in HDFS, with "
                    + Keys.WEBHDFS.name()
                    + ".")));
  }
}
