package io.howdah.internal.pack;

import static io.howdah.internal.pack.Outline.startsWithAny;

import io.howdah.HowdahException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Sorts a classpath into parts, and tells whose each is. */
final class Inventory {
  /**
   * Runners, IDEs and agents join a classpath from outside any build, so no catalog can list them.
   */
  private static final List<String> TOOLS =
      List.of(
          "org/junit/",
          "junit/",
          "org/opentest4j/",
          "org/apiguardian/",
          "org/testng/",
          "org/assertj/",
          "org/hamcrest/",
          "org/mockito/",
          "net/jqwik/",
          "org/awaitility/",
          "com/tngtech/archunit/",
          "org/testcontainers/",
          "org/scalatest/",
          "org/spockframework/",
          "org/springframework/test/",
          "org/springframework/boot/test/",
          "org/springframework/boot/loader/",
          "org/jacoco/",
          "org/apache/maven/surefire/",
          "org/apache/maven/plugin/surefire/",
          "org/codehaus/plexus/classworlds/",
          "org/gradle/",
          "worker/org/gradle/",
          "com/intellij/",
          "org/eclipse/jdt/internal/junit",
          "com/microsoft/java/test/",
          "org/netbeans/",
          "io/howdah/testkit/",
          "io/howdah/hive/testkit/",
          "io/howdah/contract/");

  private static final List<String> OURS = List.of("io/howdah/", Catalog.FOLDER);

  private final Target target;
  private final Catalog brought;
  private final List<Catalog> provided = new ArrayList<>();
  private final Set<Path> agents = agents();

  Inventory(List<Archive> archives, Target target) throws IOException {
    this.target = target;
    this.brought = new Catalog(archives, ".brings");
    for (String name : target.catalogs()) {
      if (archives.stream()
          .noneMatch(archive -> archive.outline().catalogs().contains(Catalog.FOLDER + name))) {
        throw new HowdahException(
            Catalog.FOLDER
                + name
                + " is not on the classpath, so the cluster's jars cannot be told from yours. Keep "
                + Catalog.FOLDER
                + " in a fat jar; in Howdah's own checkout, run mvn compile.");
      }
      provided.add(new Catalog(archives, "/" + name));
    }
  }

  List<Part> partsOf(Archive archive) throws IOException {
    Outline outline = archive.outline();
    boolean hasCatalog = !outline.catalogs().isEmpty();
    if (hasCatalog
        && !outline.classPlaces().stream().allMatch(place -> startsWithAny(place, OURS))) {
      return split(archive);
    }
    return List.of(new Part(archive.name(), roleOf(archive, hasCatalog), archive, null));
  }

  private Role roleOf(Archive archive, boolean hasCatalog) throws IOException {
    if (agents.contains(archive.path())
        || ((archive.isJar() || hasCatalog) && archive.outline().isMostlyIn(TOOLS))) {
      return Role.TOOL;
    }
    if (hasCatalog) {
      return howdahsRole();
    }
    if (!archive.isJar()) {
      boolean isSite =
          archive.outline().classPlaces().isEmpty()
              && archive.entries().stream().anyMatch(entry -> entry.matches("\\w+-env\\.sh"));
      return isSite ? Role.CONFIGURATION : Role.USERS;
    }
    if (archive.outline().isMostlyIn(target.providedPrefixes())
        || provided.stream().anyMatch(catalog -> catalog.lists(archive))) {
      return Role.PROVIDED;
    }
    if (brought.lists(archive)) {
      return Role.BROUGHT;
    }
    return archive.entries().equals(List.of("META-INF/MANIFEST.MF")) ? Role.TOOL : Role.USERS;
  }

  private Role howdahsRole() {
    return target.shipsHowdah() ? Role.BROUGHT : Role.HOWDAH;
  }

  private List<Part> split(Archive fatJar) throws IOException {
    Map<Owner, Set<String>> shares = new LinkedHashMap<>();
    for (String entry : fatJar.entries()) {
      shares
          .computeIfAbsent(ownerOf(entry, fatJar.name()), owner -> new LinkedHashSet<>())
          .add(entry);
    }
    List<Part> parts = new ArrayList<>();
    shares.forEach(
        (owner, entries) -> parts.add(new Part(owner.name(), owner.role(), fatJar, entries)));
    return parts;
  }

  private record Owner(String name, Role role) {}

  private Owner ownerOf(String entry, String fatJar) {
    Owner user = new Owner(fatJar, Role.USERS);
    // Service files are merged, so they are sorted out line by line when the jar is written.
    if (entry.startsWith(Reach.SERVICES)) {
      return user;
    }
    if (startsWithAny(entry, TOOLS)) {
      return new Owner("test tools in " + fatJar, Role.TOOL);
    }
    if (startsWithAny(entry, OURS)) {
      return new Owner("howdah in " + fatJar, howdahsRole());
    }
    if (startsWithAny(entry, target.providedPrefixes())) {
      return new Owner("the cluster's packages in " + fatJar, Role.PROVIDED);
    }
    return provided.stream()
        .flatMap(catalog -> catalog.artifactOf(entry).stream())
        .findFirst()
        .map(id -> new Owner(id + " in " + fatJar, Role.PROVIDED))
        .or(
            () ->
                brought.artifactOf(entry).map(id -> new Owner(id + " in " + fatJar, Role.BROUGHT)))
        .orElse(user);
  }

  private static Set<Path> agents() {
    String flag = "-javaagent:";
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(argument -> argument.startsWith(flag))
        .map(
            argument ->
                Path.of(argument.substring(flag.length()).split("=", 2)[0])
                    .toAbsolutePath()
                    .normalize())
        .collect(Collectors.toSet());
  }
}
