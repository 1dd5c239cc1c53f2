package io.howdah.azkaban.internal.model;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Lays properties over one another. */
public final class Layers {
  private Layers() {}

  /** A new map, in which a later layer wins. */
  @SafeVarargs
  public static Map<String, String> merge(Map<String, String>... layers) {
    Map<String, String> merged = new LinkedHashMap<>();
    for (Map<String, String> layer : layers) {
      merged.putAll(layer);
    }
    return merged;
  }

  /** The entries that all of the maps have, of which there must be at least one. */
  public static Map<String, String> common(Collection<Map<String, String>> maps) {
    Map<String, String> common = new LinkedHashMap<>(maps.iterator().next());
    maps.forEach(map -> common.entrySet().retainAll(map.entrySet()));
    return common;
  }

  /** The entries whose keys have the prefix, without it, sorted. */
  public static Map<String, String> withPrefix(String prefix, Map<String, String> properties) {
    Map<String, String> found = new TreeMap<>();
    properties.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }
}
