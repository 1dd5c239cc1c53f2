package io.howdah.benchmarks.yarn;

import static java.util.Objects.requireNonNull;

import com.example.benchmarks.Words;
import io.howdah.Packaging;
import io.howdah.internal.pack.Classpath;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A user's project: a mapper, a resource that is edited before each run, and perhaps libraries. */
final class Project {
  private static final long LIBRARY_BYTES = 150_000_000;
  private static final String MAPPER = Words.Split.class.getName().replace('.', '/') + ".class";

  private final Path root;
  private final Path classes;
  private final List<Path> libraries = new ArrayList<>();

  Project(Path root) throws IOException {
    this.root = root;
    this.classes = root.resolve("classes");
    Files.createDirectories(classes.resolve(MAPPER).getParent());
    try (InputStream in = requireNonNull(Words.class.getResourceAsStream("/" + MAPPER))) {
      Files.copy(in, classes.resolve(MAPPER));
    }
  }

  /** Changes the class folder, and says how Howdah is to find the project. */
  Packaging edit() throws IOException {
    Files.writeString(classes.resolve("edit.txt"), UUID.randomUUID().toString());
    Packaging packaging = Packaging.defaults().include(classes);
    for (Path library : libraries) {
      packaging = packaging.include(library);
    }
    return packaging;
  }

  /** Real jars from this classpath, renamed so that they count as the user's. */
  List<Path> addLibraries() throws IOException {
    Pattern wanted =
        Pattern.compile(
            "(spark|scala|orc|parquet|arrow|datanucleus|derby|calcite|avatica|rocksdb|kafka|zstd|janino|antlr|json4s|chill|kryo|groovy|joda|Roaring|hive-(?!exec)|tez|xbean|ivy|datasketches|tink|fastjson|byte-buddy|bcprov|commons-math|snappy|zookeeper|jersey|netty).*\\.jar");
    long total = 0;
    List<Path> candidates =
        Classpath.of(Project.class.getClassLoader()).stream()
            .filter(jar -> wanted.matcher(jar.getFileName().toString()).matches())
            .sorted(Comparator.comparingLong(jar -> jar.toFile().length()))
            .toList();
    for (Path jar : candidates) {
      if (total < LIBRARY_BYTES) {
        libraries.add(withoutServices(jar, root.resolve("user-" + jar.getFileName())));
        total += Files.size(libraries.get(libraries.size() - 1));
      }
    }
    if (total < LIBRARY_BYTES) {
      throw new IllegalStateException("Only " + total + " bytes of libraries are on the classpath");
    }
    System.err.printf("%d libraries, %d MB%n", libraries.size(), total / 1_000_000);
    return libraries;
  }

  /** Hadoop would load their service providers, whose own dependencies are not here. */
  private static Path withoutServices(Path jar, Path copy) throws IOException {
    try (ZipOutputStream out = zip(copy)) {
      copy(jar, out, new HashSet<>());
    }
    return copy;
  }

  Path classJar() throws IOException {
    return jar("classes.jar", List.of());
  }

  /**
   * Unpacks and packs every library, as the shade and assembly plug-ins do, but without Maven's own
   * time.
   */
  Path fatJar() throws IOException {
    return jar("fat.jar", libraries);
  }

  private Path jar(String name, List<Path> merged) throws IOException {
    try (ZipOutputStream out = zip(root.resolve(name))) {
      out.putNextEntry(new ZipEntry(MAPPER));
      Files.copy(classes.resolve(MAPPER), out);
      Set<String> written = new HashSet<>();
      for (Path library : merged) {
        copy(library, out, written);
      }
    }
    return root.resolve(name);
  }

  private static void copy(Path jar, ZipOutputStream out, Set<String> written) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        if (!entry.getName().matches("META-INF/.*|org/apache/hadoop/(?!hive/).*|[^/]*")
            && !entry.isDirectory()
            && written.add(entry.getName())) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          try (InputStream in = zip.getInputStream(entry)) {
            in.transferTo(out);
          }
        }
      }
    }
  }

  private static ZipOutputStream zip(Path file) throws IOException {
    return new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16));
  }
}
