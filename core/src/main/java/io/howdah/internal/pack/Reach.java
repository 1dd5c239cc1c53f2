package io.howdah.internal.pack;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows references from class to class, to find the parts that a job needs. */
final class Reach {
  static final String SERVICES = "META-INF/services/";
  private static final String CLASS = ".class";
  private static final Logger LOG = LoggerFactory.getLogger(Reach.class);

  private final List<Part> shippable;
  private final Map<String, List<Part>> partsByPlace = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final Set<Part> reached = new HashSet<>();

  /** References into other parts than these lead nowhere. */
  Reach(List<Part> shippable) throws IOException {
    this.shippable = shippable;
    for (Part part : shippable) {
      Outline outline = part.outline();
      Stream.concat(outline.classPlaces().stream(), servicesOf(outline).stream())
          .forEach(
              place -> partsByPlace.computeIfAbsent(place, each -> new ArrayList<>()).add(part));
    }
  }

  private static List<String> servicesOf(Outline outline) {
    return outline.otherPlaces().stream()
        .filter(place -> place.startsWith(SERVICES))
        .sorted()
        .toList();
  }

  /** The parts that have the file, in the classpath's order. */
  private List<Part> holders(String entry) throws IOException {
    List<Part> holders = new ArrayList<>();
    for (Part part : partsByPlace.getOrDefault(Catalog.placeOf(entry), List.of())) {
      if (part.has(entry)) {
        holders.add(part);
      }
    }
    return holders;
  }

  static String entryOf(String className) {
    return className.replace('.', '/') + CLASS;
  }

  /** The user's own service providers, such as a JDBC driver, which nothing has to name. */
  List<String> usersProviders() throws IOException {
    List<String> providers = new ArrayList<>();
    for (Part part : shippable) {
      for (String entry : part.role() == Role.USERS ? part.entries() : List.<String>of()) {
        for (String name :
            entry.startsWith(SERVICES) ? part.archive().readList(entry) : List.<String>of()) {
          if (holders(entryOf(name)).stream()
              .limit(1)
              .anyMatch(first -> first.role() == Role.USERS)) {
            providers.add(name);
          }
        }
      }
    }
    return providers;
  }

  /**
   * Walks on from these names, of which any may be no class. Gives the user's classes that are new.
   */
  List<ClassFile> from(Collection<String> names) throws IOException {
    List<ClassFile> users = new ArrayList<>();
    Deque<String> pending = new ArrayDeque<>(names);
    while (!pending.isEmpty()) {
      String name = pending.pop();
      String entry = entryOf(name);
      List<Part> holders = seen.add(entry) ? holders(entry) : List.of();
      if (holders.isEmpty()) {
        continue;
      }
      Part part = holders.get(0);
      String service = SERVICES + name.replace('/', '.');
      for (Part provider : holders(service)) {
        pending.addAll(provider.archive().readList(service));
      }
      reached.add(part);
      byte[] bytes = part.archive().read(entry);
      try {
        ClassFile file = ClassFile.parse(bytes);
        pending.addAll(file.references());

        if (part.role() == Role.USERS) {
          users.add(file);
          pending.addAll(file.texts());
        }
      } catch (IOException damaged) {
        // The JVM will refuse it too, but only if the job loads it.
        LOG.warn("{} in {} cannot be read as a class: {}", entry, part.name(), damaged.toString());
      }
    }
    return users;
  }

  boolean reaches(Part part) {
    return reached.contains(part);
  }
}
