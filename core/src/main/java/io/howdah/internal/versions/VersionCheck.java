package io.howdah.internal.versions;

import io.howdah.InvalidInputException;
import io.howdah.internal.Problems;
import io.howdah.internal.pack.Classpath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds jars that do not fit together, before one of them throws a {@link NoSuchMethodError}. A
 * module chains its rules, and ends with {@link #require}. Not thread-safe.
 *
 * <p>Versions are compared by their line, such as 3.4, since patch releases of one line fit. A
 * pattern is matched against a whole artifact id. An artifact that is absent breaks no rule.
 */
public final class VersionCheck {
  /** Hadoop's own modules, without those that have versions of their own, such as hadoop-lzo. */
  private static final String HADOOP =
      "hadoop-(common|auth|client(-api|-runtime)?|hdfs(-client)?|mapreduce-client-.*"
          + "|yarn-(api|client|common)|aws|azure|core)";

  private static final Pattern SCALA_SUFFIX = Pattern.compile(".*_(2\\.1\\d)");
  private static final int JARS_SHOWN = 4;

  /** The JVM's own classpath cannot change, and reading it opens each jar. */
  private static volatile @Nullable List<Library> ofThisJvm;

  private final List<Library> libraries;
  private final Problems problems = new Problems("The classpath");

  private VersionCheck(List<Library> libraries) {
    this.libraries = libraries;
  }

  /** Checks the jars that the caller sees. */
  public static VersionCheck ofClasspath() {
    return of(Classpath.callersLoader());
  }

  public static VersionCheck of(ClassLoader loader) {
    if (loader != ClassLoader.getSystemClassLoader()) {
      return new VersionCheck(librariesOf(loader));
    }
    List<Library> known = ofThisJvm;
    if (known == null) {
      known = librariesOf(loader);
      ofThisJvm = known;
    }
    return new VersionCheck(known);
  }

  private static List<Library> librariesOf(ClassLoader loader) {
    String self = "!/" + VersionCheck.class.getName().replace('.', '/') + ".class";
    String home = String.valueOf(loader.getResource(self.substring(2)));
    List<Library> found = new ArrayList<>();
    for (Path entry : Classpath.of(loader)) {
      String path = entry.toUri().getRawPath();
      boolean holdsHowdah = home.endsWith(path.substring(path.lastIndexOf('/')) + self);
      found.addAll(Library.in(entry, holdsHowdah));
    }
    return found;
  }

  /** All of Hadoop's jars are of one line. */
  public VersionCheck oneHadoop() {
    return oneLine(
        "Hadoop",
        HADOOP,
        "Give every org.apache.hadoop artifact one version, as importing howdah-bom does, and exclude hadoop-client-api and hadoop-client-runtime where a library brings them.");
  }

  /** Scala's library, and every jar with a suffix such as {@code _2.12}, agree. */
  public VersionCheck oneScala() {
    Map<String, List<Library>> byScala = new TreeMap<>();
    for (Library library : libraries) {
      Matcher suffix = SCALA_SUFFIX.matcher(library.id());
      if (suffix.matches() || library.id().matches("scala-(library|reflect)")) {
        byScala
            .computeIfAbsent(
                suffix.matches() ? suffix.group(1) : library.line(), scala -> new ArrayList<>())
            .add(library);
      }
    }
    return agree(
        "Scala",
        byScala,
        "Give every artifact the suffix that spark-core has, and remove those that lack such a build.");
  }

  /** The artifacts of a family, such as {@code "Hive", "hive-(cli|exec)"}, are of one line. */
  public VersionCheck oneLine(String family, String ids, String fix) {
    return agree(
        family,
        matching(ids)
            .collect(Collectors.groupingBy(Library::line, TreeMap::new, Collectors.toList())),
        fix);
  }

  /** The artifacts are of the given line or a later one. */
  public VersionCheck atLeast(String ids, String line, String fix) {
    return refuse(
        matching(ids).filter(library -> library.isBefore(line)),
        "too old: " + line + " or later is needed. " + fix);
  }

  /** The artifacts are older than the given line. */
  public VersionCheck before(String ids, String line, String fix) {
    return refuse(
        matching(ids).filter(library -> !library.isBefore(line)),
        "too new: a version before " + line + " is needed. " + fix);
  }

  /**
   * Ends the check.
   *
   * @throws InvalidInputException with the jars and the fix for every rule that is broken
   */
  public void require() {
    problems.throwIfAny();
  }

  private Stream<Library> matching(String ids) {
    Predicate<String> wanted = Pattern.compile(ids).asMatchPredicate();
    return libraries.stream().filter(library -> wanted.test(library.id()));
  }

  private VersionCheck agree(String family, Map<String, List<Library>> byLine, String fix) {
    if (byLine.size() > 1) {
      StringJoiner sides = new StringJoiner(" and ", "it mixes ", ". " + fix);
      byLine.forEach((line, jars) -> sides.add(family + " " + line + " (" + names(jars) + ")"));
      problems.add(sides.toString());
    }
    return this;
  }

  private VersionCheck refuse(Stream<Library> wrong, String why) {
    List<Library> jars = wrong.toList();
    problems.addIf(!jars.isEmpty(), names(jars) + (jars.size() == 1 ? " is " : " are ") + why);
    return this;
  }

  private static String names(List<Library> jars) {
    return jars.stream().limit(JARS_SHOWN).map(Library::place).collect(Collectors.joining(", "))
        + (jars.size() > JARS_SHOWN ? ", " + (jars.size() - JARS_SHOWN) + " more" : "");
  }
}
