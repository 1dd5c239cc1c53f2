package io.howdah.azkaban.internal.check;

import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Looks in the project for the files and classes that jobs name. */
final class ResourceCheck {
  private static final int HINTS = 100;

  private final SortedMap<String, Content> files;
  private final Findings findings;
  private @Nullable Set<String> inJars;
  private int hints;

  ResourceCheck(SortedMap<String, Content> files, Findings findings) {
    this.files = files;
    this.findings = findings;
  }

  /** Warns unless the path is absolute, is not known yet, or is there. Says whether it is there. */
  boolean file(JobView job, String key, String path) {
    if (path.startsWith("/") || path.contains("$") || path.contains(":")) {
      return false;
    }
    if (files.containsKey(job.job().home().folder() + path)) {
      return true;
    }
    String full = com.google.common.io.Files.simplifyPath(job.job().home().folder() + path);
    if (files.containsKey(full) || full.equals(".") || !Home.under(full + "/", files).isEmpty()) {
      return true;
    }
    String hint =
        files.isEmpty() || hints++ >= HINTS
            ? "Add it as a resource, unless an earlier job makes it."
            : Names.hint(full, files.keySet());
    job.warn(key, "needs \"%s\", which is not in the project. %s".formatted(full, hint));
    return false;
  }

  void classpath(JobView job, String classpath) {
    for (String entry : classpath.split("[,:]")) {
      String path = entry.strip().replaceFirst("\\*$", "");
      if (!path.isEmpty()) {
        file(job, JobTypes.CLASSPATH, path);
      }
    }
  }

  void className(JobView job, String key, String name) {
    String entry = name.replace('.', '/') + ".class";
    if (!name.contains("${")
        && !classesInJars().contains(entry)
        && files.keySet().stream().noneMatch(path -> path.endsWith(entry))) {
      job.warn(
          key,
          "runs the class \""
              + name
              + "\", which is in no jar of the project. Add its jar, unless the server has it.");
    }
  }

  private Set<String> classesInJars() {
    if (inJars == null) {
      inJars = new HashSet<>();
      for (Map.Entry<String, Content> file : files.entrySet()) {
        if (file.getKey().endsWith(".jar")) {
          list(file.getKey(), file.getValue(), inJars);
        }
      }
    }
    return inJars;
  }

  private void list(String path, Content content, Set<String> names) {
    try (ZipInputStream jar = new ZipInputStream(new BufferedInputStream(content.open()))) {
      for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
        names.add(entry.getName());
      }
    } catch (IOException | IllegalArgumentException e) {
      findings.warn(Origin.of(path, 0), "this is no readable jar: " + e + ". Build it again.");
    }
  }
}
