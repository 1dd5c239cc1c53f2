package io.howdah.internal.pack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Merges class folders, and the user's share of a fat jar, into one jar. */
final class ClassJar {
  /** What describes the jar that a file came from, and would be false of the merged one. */
  private static final Pattern OF_THE_SOURCE =
      Pattern.compile(
          "META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]+\\.(SF|RSA|DSA|EC)|maven/.*|(LICENSE|NOTICE|DEPENDENCIES)[^/]*)|(.*/)?module-info\\.class");

  private final Map<String, ReproducibleZip.Content> files = new TreeMap<>();
  private final Map<String, Set<String>> services = new TreeMap<>();

  /** As on the classpath, the first file of a name wins, and service files add up. */
  void add(Archive archive, String entry) throws IOException {
    if (entry.startsWith(Reach.SERVICES)) {
      services
          .computeIfAbsent(entry, name -> new LinkedHashSet<>())
          .addAll(archive.readList(entry));
    } else if (!OF_THE_SOURCE.matcher(entry).matches()) {
      files.putIfAbsent(entry, () -> archive.open(entry));
    }
  }

  /** Writes the jar, without the service providers that stay behind. Gives its entries. */
  List<String> write(Path jar, Predicate<String> staysBehind) throws IOException {
    services.forEach(
        (entry, providers) -> {
          providers.removeIf(provider -> staysBehind.test(Reach.entryOf(provider)));
          if (!providers.isEmpty()) {
            files.put(entry, ReproducibleZip.Content.of(String.join("\n", providers) + "\n"));
          }
        });
    List<String> entries = List.copyOf(files.keySet());
    boolean multiRelease =
        entries.stream().anyMatch(entry -> entry.startsWith("META-INF/versions/"));
    files.put(
        "META-INF/MANIFEST.MF",
        ReproducibleZip.Content.of(
            "Manifest-Version: 1.0\r\n"
                + (multiRelease ? "Multi-Release: true\r\n" : "")
                + "\r\n"));
    ReproducibleZip.write(jar, files);
    return entries;
  }
}
