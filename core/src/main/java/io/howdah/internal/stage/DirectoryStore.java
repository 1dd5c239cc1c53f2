package io.howdah.internal.stage;

import io.howdah.HowdahException;
import io.howdah.internal.Folders;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stage in a plain directory, which only its owner can enter. */
public final class DirectoryStore implements StageStore {
  private final Path root;

  public DirectoryStore(Path root) {
    this.root = root.toAbsolutePath();
    try {
      if (!Files.isDirectory(this.root)) {
        Files.createDirectories(this.root);
        if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(this.root, PosixFilePermissions.fromString("rwx------"));
        }
      }
    } catch (IOException e) {
      throw failure("create", "", e);
    }
  }

  @Override
  public URI uri(String path) {
    return root.resolve(path).toUri();
  }

  @Override
  public List<Item> list(String folder) {
    try (Stream<Path> children = Files.list(root.resolve(folder))) {
      return children
          .map(
              child ->
                  new Item(
                      child.getFileName().toString(),
                      Instant.ofEpochMilli(child.toFile().lastModified())))
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw failure("list", folder, e);
    }
  }

  @Override
  public void write(String path, InputStream content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      try (OutputStream out = Files.newOutputStream(root.resolve(path))) {
        content.transferTo(out);
      }
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  @Override
  public Optional<String> read(String path) {
    try {
      return Optional.of(Files.readString(root.resolve(path)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  @Override
  public void moveInto(String folder, String parent) {
    Path source = root.resolve(folder);
    Path target = root.resolve(parent).resolve(source.getFileName());
    try {
      Files.createDirectories(root.resolve(parent));
      Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (!Files.exists(target)) {
        throw failure("move", folder, e);
      }
    }
  }

  @Override
  public void delete(String path) {
    Folders.delete(root.resolve(path));
  }

  private HowdahException failure(String verb, String path, IOException cause) {
    return new HowdahException(
        "Could not "
            + verb
            + " "
            + root.resolve(path)
            + ": "
            + cause
            + ". Set "
            + Keys.STAGE.name()
            + " to a folder that you can write.",
        cause);
  }
}
