package io.howdah.internal.pack;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * As much of a list of files as it takes to tell whose they are, and whether a class may be among
 * them. A place is what {@link Catalog#placeOf} gives.
 *
 * @param classPlaces the places of the classes
 * @param otherPlaces the places of the other files
 * @param sample the places of some twenty classes, evenly spread
 * @param catalogs the files in {@link Catalog#FOLDER}
 */
record Outline(
    Set<String> classPlaces, Set<String> otherPlaces, List<String> sample, List<String> catalogs) {

  static Outline of(List<String> entries) {
    Set<String> classPlaces = new HashSet<>();
    Set<String> otherPlaces = new HashSet<>();
    List<String> classes = new ArrayList<>();
    List<String> catalogs = new ArrayList<>();
    for (String entry : entries) {
      String place = Catalog.placeOf(entry);
      if (entry.endsWith(".class") && !entry.endsWith("module-info.class")) {
        classPlaces.add(place);
        classes.add(place);
      } else {
        otherPlaces.add(place);
        if (entry.startsWith(Catalog.FOLDER)) {
          catalogs.add(entry);
        }
      }
    }
    int step = Math.max(1, classes.size() / 20);
    List<String> sample =
        IntStream.iterate(0, i -> i < classes.size(), i -> i + step)
            .mapToObj(classes::get)
            .toList();
    return new Outline(classPlaces, otherPlaces, sample, catalogs);
  }

  boolean isMostlyIn(List<String> prefixes) {
    int balance = 0;
    for (String place : sample) {
      balance += startsWithAny(place, prefixes) ? 1 : -1;
    }
    return balance > 0;
  }

  static boolean startsWithAny(String entry, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (entry.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
