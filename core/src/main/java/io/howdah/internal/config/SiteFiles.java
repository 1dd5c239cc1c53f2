package io.howdah.internal.config;

import io.howdah.internal.Problems;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds a cluster's site files. Reading them is left to Hadoop. */
public final class SiteFiles {
  private static final List<String> NAMES =
      List.of(
          "core-site.xml",
          "hdfs-site.xml",
          "yarn-site.xml",
          "mapred-site.xml",
          "tez-site.xml",
          "hive-site.xml");

  private SiteFiles() {}

  /** Those on the classpath, then those in the folders that the environment names. */
  public static List<URI> around(Surroundings surroundings, Problems problems) {
    Set<URI> files = new LinkedHashSet<>();
    NAMES.forEach(name -> surroundings.resource(name).ifPresent(files::add));
    for (String variable : List.of("HADOOP_CONF_DIR", "HIVE_CONF_DIR")) {
      surroundings
          .variable(variable)
          .map(Path::of)
          .ifPresent(
              folder -> {
                problems.addIf(
                    !Files.isDirectory(folder),
                    variable
                        + " names "
                        + folder
                        + ", which is not a folder. Correct or unset it.");
                files.addAll(in(folder));
              });
    }
    return List.copyOf(files);
  }

  public static List<URI> in(Path folder) {
    return NAMES.stream()
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .map(Path::toUri)
        .toList();
  }
}
