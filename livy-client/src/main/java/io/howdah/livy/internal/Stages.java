package io.howdah.livy.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.stage.Stage;
import io.howdah.internal.stage.StageStore;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A client's stages: one in HDFS for each user that it acts for, or one shared directory.
 * Thread-safe.
 */
final class Stages {
  static final String ENGINE = "livy";

  private final Http http;
  private final ClusterConfig config;
  private final Map<Optional<String>, StageStore> stores = new ConcurrentHashMap<>();

  Stages(Http http, ClusterConfig config) {
    this.http = http;
    this.config = config;
  }

  Stage of(@Nullable String proxyUser) {
    return new Stage(store(proxyUser), config);
  }

  /** Writes a file, reads it back and deletes it. */
  String check(@Nullable String proxyUser) {
    StageStore store = store(proxyUser);
    String probe = "check-" + Digests.random();
    store.write(probe, new ByteArrayInputStream(probe.getBytes(UTF_8)));
    Optional<String> read = store.read(probe);
    store.delete(probe);
    if (!read.equals(Optional.of(probe))) {
      throw new HowdahException(
          "A file that was written to " + store.uri("") + " could not be read back.");
    }
    return store.uri("") + " can be written";
  }

  private StageStore store(@Nullable String proxyUser) {
    Optional<String> other =
        Optional.ofNullable(proxyUser).filter(user -> !user.equals(config.user()));
    StageStore store = stores.get(other);
    // A stage that was deleted must be claimed again, or a write would make it anew, open to all.
    if (store == null || store.list("").isEmpty()) {
      store = open(other);
      stores.put(other, store);
    }
    return store;
  }

  private StageStore open(Optional<String> proxyUser) {
    Optional<String> chosen = Keys.LIVY_STAGE.find(config).or(() -> Keys.STAGE.find(config));
    WebAddresses addresses = new WebAddresses(config);
    List<String> webHdfs = addresses.nameNodes();
    if (chosen
        .filter(stage -> stage.startsWith("file:") || (stage.startsWith("/") && webHdfs.isEmpty()))
        .isPresent()) {
      return SharedDirectory.open(uriOf(chosen.get()), config);
    }
    if (webHdfs.isEmpty()
        || chosen.filter(stage -> !stage.matches("(/|hdfs:|viewfs:).*")).isPresent()) {
      throw new HowdahException(
          DiagnosisTable.message(
              "stage local files for Livy",
              Diagnosis.of(
                  "the config names no place that both Howdah can write and Livy can read.",
                  "",
                  "set "
                      + Keys.WEBHDFS.name()
                      + " to the NameNode's web address, or "
                      + Keys.LIVY_STAGE.name()
                      + " to the file: URI of a directory that Livy shares and has in its livy.file.local-dir-whitelist.")));
    }
    WebHdfs files =
        new WebHdfs(new Replicas(http, config, "WebHDFS", Keys.WEBHDFS, webHdfs), proxyUser);
    Optional<URI> folder = chosen.map(Stages::uriOf);
    URI fileSystem =
        folder
            .filter(uri -> uri.getAuthority() != null)
            .orElseGet(() -> URI.create(addresses.fileSystem().orElse("hdfs:///")));
    return new WebHdfsStore(
        files,
        fileSystem,
        new HdfsClaim(files, Keys.LIVY_USER.find(config)).stage(folder.map(URI::getPath)));
  }

  private static URI uriOf(String stage) {
    return URI.create(
        new Resource.Remote(stage)
            .uri()
            .replace("#", "%23")
            .replace("?", "%3F")
            .replace("[", "%5B")
            .replace("]", "%5D"));
  }
}
