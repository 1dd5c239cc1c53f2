package io.howdah.internal.pack;

import io.howdah.HowdahException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the jars and folders behind a class loader, however the JVM was started. */
public final class Classpath {
  private static final Pattern JAR = Pattern.compile("(?i).*\\.(jar|zip|war)");
  private static final JarMemo<List<Path>> NAMED = new JarMemo<>();

  private final Set<Path> found = new LinkedHashSet<>();

  private Classpath() {}

  /** The loader that sees the caller's classes. */
  public static ClassLoader callersLoader() {
    return Objects.requireNonNullElse(
        Thread.currentThread().getContextClassLoader(), Classpath.class.getClassLoader());
  }

  /** The entries that exist, in the order in which they are searched. */
  public static List<Path> of(ClassLoader loader) {
    Classpath classpath = new Classpath();
    classpath.add(loader);
    return List.copyOf(classpath.found);
  }

  private void add(@Nullable ClassLoader loader) {
    if (loader == null) {
      return;
    }
    add(loader.getParent());
    if (loader instanceof URLClassLoader withUrls) {
      Stream.of(withUrls.getURLs())
          .filter(url -> url.getProtocol().equals("file"))
          .forEach(url -> add(toPath(url)));
    } else if (loader == ClassLoader.getSystemClassLoader()) {
      for (String property : List.of("jdk.module.path", "java.class.path")) {
        // An empty element means the working directory, which nobody intends to ship.
        Stream.of(System.getProperty(property, "").split(File.pathSeparator))
            .filter(entry -> !entry.isEmpty())
            .forEach(entry -> add(Path.of(entry)));
      }
    }
  }

  /** Surefire and IDEs shorten a long command line to a jar that has only a Class-Path. */
  private void add(Path entry) {
    Path path = entry.toAbsolutePath().normalize();
    if (Files.isDirectory(path)) {
      found.add(path);
    } else if (Files.isRegularFile(path)
        && !found.contains(path)
        && JAR.matcher(String.valueOf(path.getFileName())).matches()) {
      found.add(path);
      try {
        NAMED.get(path, () -> namedBy(path)).forEach(this::add);
      } catch (IOException e) {
        throw new HowdahException(
            path
                + " is on the classpath, but is not a readable jar: "
                + e
                + ". Build or download it again.",
            e);
      }
    }
  }

  private static List<Path> namedBy(Path path) throws IOException {
    List<Path> paths = new ArrayList<>();
    try (JarFile jar = new JarFile(path.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      String named =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String reference :
          named == null || named.isBlank() ? new String[0] : named.strip().split("\\s+")) {
        URL url = new URL(path.toUri().toURL(), reference);
        if (url.getProtocol().equals("file")) {
          paths.add(toPath(url));
        }
      }
    }
    return paths;
  }

  private static Path toPath(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException | IllegalArgumentException notEncoded) {
      return new File(url.getPath()).toPath();
    }
  }
}
