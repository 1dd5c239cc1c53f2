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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows references from class to class, to find the parts that a job needs. */
final class Reach {
  static final String SERVICES = "META-INF/services/";
  private static final String CLASS = ".class";
  private static final Logger LOG = LoggerFactory.getLogger(Reach.class);

  private final Map<String, Part> partByEntry = new HashMap<>();
  private final Map<String, List<String>> providers = new HashMap<>();
  private final List<String> usersProviders = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final Set<Part> reached = new HashSet<>();

  /** References into other parts than these lead nowhere. */
  Reach(List<Part> shippable) throws IOException {
    for (Part part : shippable) {
      for (String entry : part.entries()) {
        if (entry.endsWith(CLASS)) {
          partByEntry.putIfAbsent(entry, part);
        } else if (entry.startsWith(SERVICES)) {
          List<String> names = part.archive().readList(entry);
          providers
              .computeIfAbsent(
                  entry.substring(SERVICES.length()).replace('.', '/'),
                  service -> new ArrayList<>())
              .addAll(names);
          if (part.role() == Role.USERS) {
            usersProviders.addAll(names);
          }
        }
      }
    }
  }

  static String entryOf(String className) {
    return className.replace('.', '/') + CLASS;
  }

  /** The user's own service providers, such as a JDBC driver, which nothing has to name. */
  List<String> usersProviders() {
    return usersProviders.stream()
        .filter(
            name -> {
              Part part = partByEntry.get(entryOf(name));
              return part != null && part.role() == Role.USERS;
            })
        .toList();
  }

  /**
   * Walks on from these names, of which any may be no class. Gives the user's classes that are new.
   */
  List<ClassFile> from(Collection<String> names) throws IOException {
    List<ClassFile> users = new ArrayList<>();
    Deque<String> pending = new ArrayDeque<>(names);
    while (!pending.isEmpty()) {
      String entry = entryOf(pending.pop());
      Part part = partByEntry.get(entry);
      if (part == null || !seen.add(entry)) {
        continue;
      }
      reached.add(part);
      byte[] bytes = part.archive().read(entry);
      try {
        ClassFile file = ClassFile.parse(bytes);
        pending.addAll(file.references());
        pending.addAll(providers.getOrDefault(file.name(), List.of()));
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
