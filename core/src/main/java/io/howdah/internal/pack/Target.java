package io.howdah.internal.pack;

import java.util.List;

/**
 * Where packaged code will run.
 *
 * @param catalogs the names of the catalogs of what is there already, as in {@code hadoop.provides}
 * @param providedPrefixes further packages that are there, as in {@code org/slf4j/}
 * @param shipsHowdah whether Howdah's own classes go when the job reaches them
 */
public record Target(List<String> catalogs, List<String> providedPrefixes, boolean shipsHowdah) {
  /** Logging, which an engine sets up for itself. */
  public static final List<String> LOGGING =
      List.of(
          "org/slf4j/",
          "ch/qos/logback/",
          "org/apache/log4j/",
          "org/apache/logging/",
          "org/apache/commons/logging/");
}
