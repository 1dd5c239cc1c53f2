package io.howdah.internal.versions;

import io.howdah.HowdahException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An artifact on the classpath.
 *
 * @param place names it for people, as in {@code hadoop-common-3.4.3.jar}
 */
record Library(String id, String version, String place) {
  private static final Pattern JAR = Pattern.compile("(.+?)-(\\d+\\.\\d+.*)\\.jar");
  private static final Pattern LINE = Pattern.compile("(\\d{1,9})(?:\\.(\\d{1,9}))?");

  /** Other groups' descriptors also come with relocated copies, which clash with nothing. */
  private static final Pattern DESCRIPTOR =
      Pattern.compile(
          "META-INF/maven/org\\.apache\\.(?:hadoop|hive|spark|tez)/([^/]+)/pom\\.properties");

  private static final Map<String, String> OTHER_DESCRIPTORS =
      Map.of(
          "library.properties", "scala-library", "kafka/kafka-version.properties", "kafka-clients");

  /**
   * The artifact that a jar is named for or, if it is a fat jar with Howdah in it, those inside.
   */
  static List<Library> in(Path entry, boolean holdsHowdah) {
    String name = String.valueOf(entry.getFileName());
    if (holdsHowdah && Files.isRegularFile(entry)) {
      return mergedInto(entry, name);
    }
    Matcher jar = JAR.matcher(name);
    return jar.matches() ? List.of(new Library(jar.group(1), jar.group(2), name)) : List.of();
  }

  private static List<Library> mergedInto(Path fatJar, String name) {
    List<Library> found = new ArrayList<>();
    try (JarFile jar = new JarFile(fatJar.toFile(), false)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        Matcher descriptor = DESCRIPTOR.matcher(entry.getName());
        String id =
            descriptor.matches() ? descriptor.group(1) : OTHER_DESCRIPTORS.get(entry.getName());
        if (id != null) {
          Properties facts = new Properties();
          facts.load(jar.getInputStream(entry));
          String version = facts.getProperty("version", facts.getProperty("version.number", ""));
          if (LINE.matcher(version).lookingAt()) {
            found.add(new Library(id, version, id + " " + version + " in " + name));
          }
        }
      }
    } catch (IOException e) {
      throw new HowdahException("Could not read " + fatJar + ": " + e, e);
    }
    return found;
  }

  /** The major and minor version, as in {@code 3.4}. */
  String line() {
    int[] numbers = numbers(version);
    return numbers[0] + "." + numbers[1];
  }

  boolean isBefore(String line) {
    return Arrays.compare(numbers(version), numbers(line)) < 0;
  }

  private static int[] numbers(String version) {
    Matcher line = LINE.matcher(version);
    if (!line.lookingAt()) {
      throw new IllegalArgumentException("Not a version: " + version);
    }
    return new int[] {
      Integer.parseInt(line.group(1)), Integer.parseInt(Objects.toString(line.group(2), "0"))
    };
  }
}
