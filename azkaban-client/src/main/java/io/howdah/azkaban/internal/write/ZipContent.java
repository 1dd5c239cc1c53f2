package io.howdah.azkaban.internal.write;

import com.google.common.io.ByteSource;
import io.howdah.HowdahException;
import io.howdah.azkaban.FlowFormat;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.azkaban.internal.read.Definitions;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of a zip that is being written, and what stands in the way of writing it. */
final class ZipContent {
  private final SortedMap<String, Content> files;
  private final SortedMap<String, Content> resources;
  private final Findings findings = new Findings();
  private final Set<List<String>> copied = new HashSet<>();

  ZipContent(ProjectSpec project, FlowFormat format) {
    resources = new TreeMap<>(project.files());
    if (format == FlowFormat.V1) {
      resources.keySet().removeIf(path -> Definitions.is(Definitions.PROJECT, path));
    }
    for (String path : resources.keySet()) {
      if (Definitions.is(Definitions.JOB, path) || Definitions.is(Definitions.FLOW, path)) {
        findings.error(
            Origin.of(path, 0), "Azkaban would take this resource for a job or a flow. Rename it.");
      }
    }
    files = new TreeMap<>(resources);
  }

  SortedMap<String, Content> files() {
    return files;
  }

  Findings findings() {
    return findings;
  }

  void add(String path, Content content, Origin where) {
    Content other = files.putIfAbsent(path, content);
    if (other != null && !same(other, content)) {
      findings.error(where, "two different files would be written as " + path + ". Rename one.");
    }
    boolean clash = !Home.under(path + "/", files).isEmpty();
    for (String folder = Home.folderOf(path); !folder.isEmpty(); folder = Home.above(folder)) {
      clash |= files.containsKey(folder.substring(0, folder.length() - 1));
    }
    if (clash) {
      findings.error(where, "a file and a folder would have one name in " + path + ". Rename one.");
    }
  }

  /** Lets a job that must run in another folder find its files by the same relative paths. */
  void move(JobSpec job, String folder) {
    String home = job.home().folder();
    if (folder.equals(home)) {
      return;
    }
    if (!home.isEmpty()
        && job.properties().values().stream().anyMatch(value -> value.contains("../"))) {
      findings.error(
          job.origin(),
          "%s runs in %s and has a path with \"../\", but in this format it cannot run there. Move it to the top of the project."
              .formatted(job.title(), home));
    }
    if (copied.add(List.of(home, folder))) {
      Home.under(home, resources)
          .forEach(
              (path, content) -> {
                String target = folder + path.substring(home.length());
                // A .properties file that clashes holds shared properties, which are written
                // anyway.
                if (!Definitions.is(Definitions.PROPERTIES, path) || !files.containsKey(target)) {
                  add(target, content, job.origin());
                }
              });
    }
  }

  private static boolean same(Content one, Content other) {
    try {
      return one.equals(other) || bytes(one).contentEquals(bytes(other));
    } catch (IOException e) {
      throw new HowdahException("Could not read a resource: " + e, e);
    }
  }

  private static ByteSource bytes(Content content) {
    return new ByteSource() {
      @Override
      public InputStream openStream() throws IOException {
        return content.open();
      }
    };
  }
}
