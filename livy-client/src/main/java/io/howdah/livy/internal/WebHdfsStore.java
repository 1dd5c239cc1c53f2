package io.howdah.livy.internal;

import io.howdah.HowdahException;
import io.howdah.internal.stage.StageStore;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A stage in HDFS, with no Hadoop jar. */
final class WebHdfsStore implements StageStore {
  private final WebHdfs files;
  private final URI fileSystem;
  private final String root;

  WebHdfsStore(WebHdfs files, URI fileSystem, String root) {
    this.files = files;
    this.fileSystem = fileSystem;
    this.root = root;
  }

  @Override
  public URI uri(String path) {
    String authority = Objects.toString(fileSystem.getRawAuthority(), "");
    return URI.create(
        fileSystem.getScheme()
            + "://"
            + authority
            + Endpoint.encode(resolve(path)).replace("%2F", "/").replace("%2B", "+"));
  }

  @Override
  public List<Item> list(String folder) {
    return files.list(resolve(folder)).stream()
        .map(status -> new Item(status.name(), status.modified()))
        .toList();
  }

  @Override
  public void write(String path, InputStream content) {
    if (path.contains("/")) {
      open(path.substring(0, path.lastIndexOf('/')));
    }
    files.create(resolve(path), content);
  }

  @Override
  public Optional<String> read(String path) {
    return files.read(resolve(path));
  }

  @Override
  public void moveInto(String folder, String parent) {
    open(parent);
    String target = resolve(parent) + "/" + folder.substring(folder.lastIndexOf('/') + 1);
    if (!files.moveInto(resolve(folder), resolve(parent)) && files.status(target).isEmpty()) {
      throw new HowdahException(
          "HDFS did not move " + resolve(folder) + " to " + target + ". Submit again.");
    }
  }

  @Override
  public void delete(String path) {
    files.delete(resolve(path));
  }

  /** A folder that CREATE makes on its way would be as closed as the stage's top. */
  private void open(String folder) {
    files.mkdirs(resolve(folder), "755");
  }

  private String resolve(String path) {
    return path.isEmpty() ? root : root + "/" + path;
  }
}
