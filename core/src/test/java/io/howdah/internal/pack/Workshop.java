package io.howdah.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** Builds the class folders and jars of an imaginary project. */
final class Workshop {
  private final Path root;
  private final List<Path> compiled = new ArrayList<>();

  Workshop(Path root) {
    this.root = root;
  }

  /**
   * Compiles sources such as {@code "a.B", "class B {}"} into a folder, against all earlier ones.
   */
  Path classes(String name, String... namesAndSources) throws IOException {
    Path folder = Files.createDirectories(root.resolve(name));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                folder.toString(),
                "-cp",
                compiled.stream()
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator))));
    for (int i = 0; i < namesAndSources.length; i += 2) {
      String type = namesAndSources[i];
      Path source =
          file(
              root.resolve("src"),
              type.replace('.', '/') + ".java",
              "package "
                  + type.substring(0, type.lastIndexOf('.'))
                  + "; public "
                  + namesAndSources[i + 1]);
      arguments.add(source.toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    compiled.add(folder);
    return folder;
  }

  static Path file(Path folder, String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /** Zips folders into one jar, and merges their service files as a shading plug-in does. */
  Path jar(String path, Path... folders) throws IOException {
    Map<String, ReproducibleZip.Content> files = new HashMap<>();
    Map<String, String> services = new HashMap<>();
    for (Path folder : folders) {
      try (Archive archive = new Archive(folder)) {
        for (String entry : archive.entries()) {
          byte[] bytes = archive.read(entry);
          files.put(
              entry,
              entry.startsWith(Reach.SERVICES)
                  ? ReproducibleZip.Content.of(
                      services.merge(entry, new String(bytes, UTF_8) + "\n", String::concat))
                  : () -> new ByteArrayInputStream(bytes));
        }
      }
    }
    Path jar = root.resolve(path);
    Files.createDirectories(jar.getParent());
    ReproducibleZip.write(jar, files);
    return jar;
  }

  /** A jar where a Maven repository would keep it. */
  Path published(String id, String version, Path folder) throws IOException {
    return jar("repository/" + id + "/" + version + "/" + id + "-" + version + ".jar", folder);
  }

  static URLClassLoader loader(List<Path> classpath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classpath) {
      urls.add(entry.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), null);
  }

  /** Runs the build's own catalog writer over the jars. */
  static void catalog(Path folder, String name, Path... jars) throws IOException {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = loader(List.of(jars))) {
      Thread.currentThread().setContextClassLoader(loader);
      CatalogWriter.main(new String[] {folder.toString(), name});
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }
}
