package io.howdah.azkaban.internal.model;

import java.util.Map;
import java.util.SortedMap;

/**
 * Where a job lives in a 1.0 project. Azkaban runs a job in the folder of its file.
 *
 * @param folder empty, or a path that ends in a slash
 * @param shared what the {@code .properties} files in and above that folder give
 */
public record Home(String folder, Map<String, String> shared) {
  public static final Home TOP = new Home("", Map.of());

  /** The folder of a file in the project. */
  public static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** The folder above one that is not the top. */
  public static String above(String folder) {
    return folderOf(folder.substring(0, folder.length() - 1));
  }

  /** The entries whose paths lie in or below the folder. */
  public static <T> SortedMap<String, T> under(String folder, SortedMap<String, T> files) {
    return files.subMap(folder, folder + Character.MAX_VALUE);
  }
}
