package io.howdah.internal.pack;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.Packaging;
import io.howdah.Shipment;
import io.howdah.internal.Folders;
import io.howdah.internal.Problems;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns the caller's classpath into one reproducible class jar and the libraries that go with it.
 */
public final class ClasspathPackager {
  public static final String CLASS_JAR = "job-classes.jar";

  private final Path scratch = Folders.temporary("package");
  private final List<Archive> archives = new ArrayList<>();
  private final Selection selection;
  private final ClassJar classJar = new ClassJar();
  private final Map<String, Path> libraries = new LinkedHashMap<>();
  private final Map<String, String> leftBehind = new TreeMap<>();
  private final Set<String> classesLeftInJars = new HashSet<>();
  private final Set<String> packages = new TreeSet<>();

  private ClasspathPackager(Selection selection) {
    this.selection = selection;
  }

  /**
   * Packages a job.
   *
   * @param loader the loader that sees the job's classes
   * @param roots the names of the classes that the job starts from; other words are passed over
   */
  public static Bundle pack(
      ClusterConfig config,
      Target target,
      Packaging packaging,
      ClassLoader loader,
      Collection<String> roots) {
    Problems problems = new Problems("The packaging");
    List<Path> added =
        packaging.includedPaths().stream().map(path -> path.toAbsolutePath().normalize()).toList();
    added.forEach(
        path -> problems.addIf(!Files.exists(path), path + " was included, but does not exist."));
    problems.throwIfAny();

    ClasspathPackager packager = new ClasspathPackager(new Selection(packaging, config));
    boolean packed = false;
    try (Closeable unused = packager::closeArchives) {
      for (Path path :
          Stream.concat(added.stream(), Classpath.of(loader).stream()).distinct().toList()) {
        packager.open(path);
      }
      Bundle bundle = packager.pack(target, Set.copyOf(added), roots);
      packager
          .selection
          .unmatched()
          .forEach(
              pattern ->
                  problems.add(
                      "\""
                          + pattern
                          + "\" was included, but matches no library or resource on the classpath."));
      problems.throwIfAny();
      packed = true;
      return bundle;
    } catch (IOException | UncheckedIOException e) {
      throw new HowdahException("Could not package the job's classes: " + e, e);
    } finally {
      if (!packed) {
        Folders.delete(packager.scratch);
      }
    }
  }

  private void open(Path path) throws IOException {
    Archive archive = new Archive(path);
    if (!BootJar.is(archive)) {
      archives.add(archive);
      return;
    }
    try (archive) {
      for (Path inner : BootJar.unpack(archive, Files.createTempDirectory(scratch, "boot"))) {
        open(inner);
      }
    }
  }

  private Bundle pack(Target target, Set<Path> added, Collection<String> roots) throws IOException {
    Inventory inventory = new Inventory(archives, target);
    List<Part> parts = new ArrayList<>();
    for (Archive archive : archives) {
      parts.addAll(inventory.partsOf(archive));
    }
    Set<Part> named =
        parts.stream()
            .filter(
                part ->
                    selection.includes(part.name())
                        || (part.isLibrary() && added.contains(part.archive().path())))
            .collect(Collectors.toSet());
    Predicate<Part> mayGo =
        part ->
            !selection.excludes(part.name())
                && (named.contains(part)
                    || part.role() == Role.USERS
                    || part.role() == Role.BROUGHT);

    Reach reach = new Reach(parts.stream().filter(mayGo).toList());
    List<ClassFile> jobClasses = reach.from(roots);
    reach.from(reach.usersProviders());
    for (Part part : parts) {
      if (mayGo.test(part)
          && (part.role() != Role.BROUGHT || named.contains(part) || reach.reaches(part))) {
        ship(part);
      } else {
        leave(part);
      }
    }

    Path jar = scratch.resolve(CLASS_JAR);
    List<String> entries = classJar.write(jar, classesLeftInJars::contains);
    Shipment listing =
        new Listing(
            entries, List.copyOf(libraries.keySet()), Collections.unmodifiableMap(leftBehind));
    return new Bundle(jar, List.copyOf(libraries.values()), listing, jobClasses, packages, scratch);
  }

  private void leave(Part part) throws IOException {
    leftBehind.put(
        part.name(), selection.excludes(part.name()) ? "you excluded it" : part.role().whyItStays);
    if (!part.isLibrary()) {
      part.entries().stream().map(Catalog::withoutRelease).forEach(classesLeftInJars::add);
    }
  }

  private void ship(Part part) throws IOException {
    List<String> kept = new ArrayList<>();
    for (String entry : part.entries()) {
      selection
          .whyItStays(part, entry)
          .ifPresentOrElse(
              reason ->
                  leftBehind.put(part.isLibrary() ? part.name() + "!/" + entry : entry, reason),
              () -> kept.add(entry));
    }
    kept.stream()
        .filter(entry -> entry.endsWith(".class"))
        .map(Catalog::placeOf)
        .forEach(packages::add);
    if (part.isLibrary()) {
      shipLibrary(part, kept);
    } else {
      for (String entry : kept) {
        classJar.add(part.archive(), entry);
      }
    }
  }

  /**
   * Containers get all jars in one folder and load {@code *.jar}, so names must be plain and
   * distinct.
   */
  private void shipLibrary(Part part, List<String> kept) throws IOException {
    String stem = part.name().replaceFirst("\\.[^.]*$", "").replaceAll("[^\\w.+-]", "_");
    String name = stem + ".jar";
    for (int copy = 2;
        libraries.containsKey(name) || name.equals(CLASS_JAR) || name.equals("job.jar");
        copy++) {
      name = stem + "-" + copy + ".jar";
    }
    Path file = scratch.resolve(name);
    if (kept.size() < part.entries().size()) {
      Map<String, ReproducibleZip.Content> files = new HashMap<>();
      kept.forEach(entry -> files.put(entry, () -> part.archive().open(entry)));
      ReproducibleZip.write(file, files);
    } else if (name.equals(part.name())) {
      file = part.archive().path();
    } else {
      Files.copy(part.archive().path(), file);
    }
    libraries.put(name, file);
  }

  private void closeArchives() throws IOException {
    for (Archive archive : archives) {
      archive.close();
    }
  }
}
