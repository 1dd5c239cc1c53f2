package io.howdah.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A list of artifacts that {@link CatalogWriter} made at build time. Each line has an artifact's id
 * and its places: the folders that it fills, and its files at the top and in {@code META-INF}. The
 * id recognises a jar of any version, and the places recognise its files inside a fat jar.
 */
final class Catalog {
  static final String FOLDER = "META-INF/howdah/";
  private static final Pattern VERSION = Pattern.compile("-\\d");
  private static final Pattern SCALA = Pattern.compile("_2\\.1\\d$");
  private static final Pattern RELEASE = Pattern.compile("^META-INF/versions/\\d+/");

  private final Map<String, Set<String>> placesByArtifact = new HashMap<>();
  private final Map<String, String> artifactByPlace = new HashMap<>();

  /** Reads every catalog in the archives whose file name ends as given. */
  Catalog(List<Archive> archives, String suffix) throws IOException {
    for (Archive archive : archives) {
      for (String entry : archive.outline().catalogs()) {
        if (entry.endsWith(suffix)) {
          new String(archive.read(entry), UTF_8)
              .lines()
              .map(line -> List.of(line.split("\t")))
              .forEach(this::add);
        }
      }
    }
  }

  private void add(List<String> line) {
    List<String> places = line.subList(1, line.size());
    placesByArtifact
        .computeIfAbsent(withoutScala(line.get(0)), id -> new HashSet<>())
        .addAll(places);
    places.forEach(place -> artifactByPlace.putIfAbsent(place, line.get(0)));
  }

  /** Whether this is a listed artifact, and not a jar of the user's that has the same name. */
  boolean lists(Archive jar) {
    Matcher version = VERSION.matcher(jar.name());
    while (version.find()) {
      Set<String> places =
          placesByArtifact.get(withoutScala(jar.name().substring(0, version.start())));
      Set<String> filled = jar.outline().classPlaces();
      if (places != null && (filled.isEmpty() || !Collections.disjoint(places, filled))) {
        return true;
      }
    }
    return false;
  }

  /** The listed artifact that a file in a fat jar came from. */
  Optional<String> artifactOf(String entry) {
    return Optional.ofNullable(artifactByPlace.get(placeOf(entry)));
  }

  private static String withoutScala(String id) {
    return id.contains("_") ? SCALA.matcher(id).replaceFirst("") : id;
  }

  /** The name under which a file of a multi-release jar is loaded. */
  static String withoutRelease(String entry) {
    return entry.startsWith("META-INF/") ? RELEASE.matcher(entry).replaceFirst("") : entry;
  }

  static String placeOf(String entry) {
    String name = withoutRelease(entry);
    int slash = name.lastIndexOf('/');
    return slash < 0 || name.startsWith("META-INF/") ? name : name.substring(0, slash + 1);
  }
}
