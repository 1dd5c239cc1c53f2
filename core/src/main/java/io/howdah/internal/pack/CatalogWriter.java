package io.howdah.internal.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Writes a {@link Catalog} of the jars that it runs with. Howdah's build calls it for each module.
 */
public final class CatalogWriter {
  private CatalogWriter() {}

  /**
   * Takes the class folder to write to, the catalog's name, and optionally a pattern for the ids to
   * list.
   */
  public static void main(String[] args) throws IOException {
    Pattern wanted = Pattern.compile(args.length > 2 ? args[2] : ".*");
    Map<String, Set<String>> places = new TreeMap<>();
    for (Path path : Classpath.of(Classpath.callersLoader())) {
      Optional<String> id = artifactId(path).filter(wanted.asMatchPredicate());
      if (id.isPresent()) {
        try (Archive jar = new Archive(path)) {
          jar.entries().stream()
              .map(Catalog::placeOf)
              .forEach(places.computeIfAbsent(id.get(), key -> new TreeSet<>())::add);
        }
      }
    }
    StringBuilder text = new StringBuilder();
    places.forEach(
        (id, itsPlaces) ->
            text.append(id).append('\t').append(String.join("\t", itsPlaces)).append('\n'));
    Path folder = Files.createDirectories(Path.of(args[0], Catalog.FOLDER));
    Files.writeString(folder.resolve(args[1]), text);
  }

  /** A Maven repository keeps a jar as {@code id/version/id-version.jar}. */
  private static Optional<String> artifactId(Path jar) {
    int depth = jar.getNameCount();
    if (depth < 3 || !Files.isRegularFile(jar)) {
      return Optional.empty();
    }
    String id = jar.getName(depth - 3).toString();
    boolean inRepository =
        jar.getFileName().toString().startsWith(id + "-" + jar.getName(depth - 2));
    return inRepository && !id.startsWith("howdah-") ? Optional.of(id) : Optional.empty();
  }
}
