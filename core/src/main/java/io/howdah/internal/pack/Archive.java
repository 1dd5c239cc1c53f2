package io.howdah.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.internal.Utf8;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar or a class folder, seen as a list of files with {@code /} in their names. */
final class Archive implements Closeable {
  private static final int MAX_FOLDER_FILES = 500_000;

  private static final JarMemo<Outline> OUTLINES = new JarMemo<>();

  private final Path path;
  private final boolean isJar;
  private final Outline outline;

  // Most jars of a classpath are known by their outline, and are never opened.
  private @Nullable ZipFile zip;
  private @Nullable List<String> entries;

  Archive(Path path) throws IOException {
    this.path = path;
    this.isJar = !Files.isDirectory(path);
    this.outline = isJar ? OUTLINES.get(path, () -> Outline.of(entries())) : Outline.of(entries());
  }

  Path path() {
    return path;
  }

  /** A jar's file name, or a folder's path. */
  String name() {
    return isJar() ? path.getFileName().toString() : path.toString();
  }

  boolean isJar() {
    return isJar;
  }

  Outline outline() {
    return outline;
  }

  List<String> entries() throws IOException {
    if (entries == null) {
      entries =
          isJar
              ? zip().stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList()
              : sortedFiles();
    }
    return entries;
  }

  boolean has(String entry) throws IOException {
    return isJar ? zip().getEntry(entry) != null : Collections.binarySearch(entries(), entry) >= 0;
  }

  private List<String> sortedFiles() throws IOException {
    try (Stream<Path> files =
        Files.find(
            path,
            Integer.MAX_VALUE,
            (file, attributes) -> attributes.isRegularFile(),
            FileVisitOption.FOLLOW_LINKS)) {
      List<String> names =
          files
              .limit(MAX_FOLDER_FILES + 1)
              .map(file -> path.relativize(file).toString().replace(File.separatorChar, '/'))
              .sorted()
              .toList();
      if (names.size() > MAX_FOLDER_FILES) {
        throw new HowdahException(
            path
                + " is on the classpath and holds more than "
                + MAX_FOLDER_FILES
                + " files, too many to ship. Take it off the classpath.");
      }
      return names;
    }
  }

  private ZipFile zip() throws IOException {
    if (zip == null) {
      zip = new ZipFile(path.toFile());
    }
    return zip;
  }

  InputStream open(String entry) throws IOException {
    return isJar
        ? zip().getInputStream(zip().getEntry(entry))
        : Files.newInputStream(path.resolve(entry));
  }

  byte[] read(String entry) throws IOException {
    try (InputStream in = open(entry)) {
      return in.readAllBytes();
    }
  }

  /** The lines of a list such as a service file, without comments. */
  List<String> readList(String entry) throws IOException {
    return Utf8.withoutMark(new String(read(entry), UTF_8))
        .lines()
        .map(line -> line.split("#", 2)[0].strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }
}
