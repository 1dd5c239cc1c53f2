package io.howdah.azkaban.internal.read;

import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Gathers a project's files by their paths, from a folder, a zip or code. */
public final class ProjectFiles {
  static final int MAX_FILES = 100_000;
  static final long MAX_UNZIPPED = 1L << 30;

  /** What operating systems and tools leave in a folder. Azkaban's loader passes over it too. */
  private static final Set<String> LITTER =
      Set.of("__MACOSX", ".DS_Store", ".git", ".svn", ".idea");

  private static final Pattern ESCAPES = Pattern.compile("^/|^[A-Za-z]:/|(^|/)\\.\\.(/|$)|\\x00");

  /** A job may count on a folder being there, so an empty one is kept, as a path with a slash. */
  private static final Content EMPTY_FOLDER = Content.of("");

  private final Findings findings;
  private final Map<String, Content> files;

  public ProjectFiles(Findings findings, Map<String, Content> files) {
    this.findings = findings;
    this.files = files;
  }

  /** Adds a file under a path that the user gave. */
  public void add(String path, Content content, Origin where) {
    inside(path, where).ifPresent(clean -> put(clean, content, where));
  }

  /** Adds a file or a tree of this machine under a path that the user gave. */
  public void addLocal(String path, Path source, Origin where) {
    if (Files.isDirectory(source)) {
      inside(path, where)
          .ifPresent(clean -> addFolder(clean.isEmpty() ? "" : clean + "/", source, where));
    } else if (Files.isRegularFile(source)) {
      add(path, content(source), where);
    } else {
      findings.error(where, "the resource " + source.toAbsolutePath() + " does not exist.");
    }
  }

  void addFolder(String prefix, Path folder, Origin where) {
    Deque<String> prefixes = new ArrayDeque<>();
    Deque<Integer> sizes = new ArrayDeque<>();
    try {
      Files.walkFileTree(
          folder,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
              String name = String.valueOf(each.getFileName());
              if (!prefixes.isEmpty() && isLitter(name)) {
                return FileVisitResult.SKIP_SUBTREE;
              }
              sizes.push(files.size());
              prefixes.push(prefixes.isEmpty() ? prefix : prefixes.element() + name + "/");
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path each, @Nullable IOException e)
                throws IOException {
              String path = prefixes.pop();
              if (sizes.pop() == files.size() && !prefixes.isEmpty()) {
                files.put(path, EMPTY_FOLDER);
              }
              return super.postVisitDirectory(each, e);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              String name = file.getFileName().toString();
              if (!attributes.isRegularFile()) {
                findings.error(
                    Origin.of(prefixes.element() + name, 0),
                    "this is a broken link or a special file. Remove it.");
              } else if (!isLitter(name)) {
                files.put(prefixes.element() + name, content(file));
              }
              if (files.size() > MAX_FILES) {
                throw new IOException("it is past the limit of " + MAX_FILES + " files");
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      findings.error(where, "the folder " + folder + " cannot be read: " + e + ".");
    }
  }

  /** Reads the zip into memory, so that the project outlives it. */
  void addZip(Path path, Origin where) {
    try (ZipFile zip = new ZipFile(path.toFile())) {
      if (zip.size() > MAX_FILES
          || zip.stream().mapToDouble(ZipEntry::getSize).sum() > MAX_UNZIPPED) {
        findings.error(
            where,
            "the zip is past the limit of "
                + MAX_FILES
                + " entries or 1 GiB unpacked. Keep large files in HDFS.");
        return;
      }
      SortedMap<String, ZipEntry> entries = new TreeMap<>();
      zip.stream().forEach(entry -> admit(entry, entries, where));
      if (findings.hasErrors()) {
        return;
      }
      for (Map.Entry<String, ZipEntry> entry : entries.entrySet()) {
        if (entry.getKey().endsWith("/")) {
          if (Home.under(entry.getKey(), entries).size() == 1) {
            files.put(entry.getKey(), EMPTY_FOLDER);
          }
          continue;
        }
        byte[] bytes = unzip(zip, entry.getValue());
        put(entry.getKey(), () -> new ByteArrayInputStream(bytes), where);
      }
    } catch (IOException | IllegalArgumentException e) {
      findings.error(
          where,
          "this is neither a folder nor a sound zip with UTF-8 names: "
              + e.getMessage()
              + ". Zip it again.");
    }
  }

  private void admit(ZipEntry entry, Map<String, ZipEntry> entries, Origin where) {
    String name = entry.getName().replace('\\', '/');
    if (!name.equals(entry.getName())) {
      findings.warn(
          where,
          "the zip's paths have backslashes, which Azkaban would take for parts of file names. They"
              + " are read as folders here.");
    }
    inside(name, where)
        .filter(
            clean ->
                !clean.isEmpty() && Stream.of(clean.split("/")).noneMatch(ProjectFiles::isLitter))
        .map(clean -> name.endsWith("/") ? clean + "/" : clean)
        .filter(clean -> entries.put(clean, entry) != null && !clean.endsWith("/"))
        .ifPresent(
            clean ->
                findings.error(
                    where, "the zip holds " + clean + " twice, and Azkaban would drop one."));
  }

  /** The limits were checked against the sizes that the zip states, so it is held to them. */
  private static byte[] unzip(ZipFile zip, ZipEntry entry) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize());
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      if (in.read() >= 0 || checksum.getValue() != entry.getCrc()) {
        throw new IOException(entry.getName() + " does not match its stated size and checksum");
      }
      return bytes;
    }
  }

  private Optional<String> inside(String path, Origin where) {
    String slashes = path.replace('\\', '/');
    if (ESCAPES.matcher(slashes).find()) {
      findings.error(
          where,
          "the path \""
              + path
              + "\" leaves the project's folder. Use a relative path with no \"..\".");
      return Optional.empty();
    }
    return Optional.of(
        Stream.of(slashes.split("/"))
            .filter(part -> !part.isEmpty() && !part.equals("."))
            .collect(Collectors.joining("/")));
  }

  private void put(String path, Content content, Origin where) {
    if (path.isEmpty()) {
      findings.error(where, "a file has an empty path. Name it, as in res/input.");
    } else {
      files.put(path, content);
    }
  }

  private static boolean isLitter(String name) {
    return LITTER.contains(name) || name.startsWith("._");
  }

  private static Content content(Path file) {
    return () -> Files.newInputStream(file);
  }
}
