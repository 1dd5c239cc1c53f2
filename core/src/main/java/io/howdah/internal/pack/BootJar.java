package io.howdah.internal.pack;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Spring Boot's kind of fat jar, which holds its libraries as jars. */
final class BootJar {
  private static final String CLASSES = "BOOT-INF/classes/";
  private static final String LIBRARIES = "BOOT-INF/lib/";

  private BootJar() {}

  static boolean is(Archive archive) {
    return archive.isJar() && archive.outline().otherPlaces().contains(LIBRARIES);
  }

  /** Unpacks it into the folder, and gives the classpath that it stands for. */
  static List<Path> unpack(Archive jar, Path folder) throws IOException {
    List<Path> classpath =
        new ArrayList<>(List.of(Files.createDirectories(folder.resolve(CLASSES))));
    for (String entry : jar.entries()) {
      // Boot moves an application's META-INF to the top of the jar.
      String name =
          entry.startsWith("META-INF/") && !entry.endsWith("FileSystemProvider")
              ? CLASSES + entry
              : entry;
      Path file = folder.resolve(name).normalize();
      if ((name.startsWith(CLASSES) || name.startsWith(LIBRARIES)) && file.startsWith(folder)) {
        Files.createDirectories(file.getParent());
        try (InputStream in = jar.open(entry)) {
          Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
        if (name.startsWith(LIBRARIES)) {
          classpath.add(file);
        }
      }
    }
    return classpath;
  }
}
