package io.howdah.azkaban.internal.write;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.Shipment;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.pack.Classpath;
import io.howdah.internal.pack.ClasspathPackager;
import io.howdah.internal.pack.ReproducibleZip.Content;
import io.howdah.internal.pack.Target;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The packaged code of the jobs that were given as a class. Closing it deletes its files. */
public final class Libraries implements AutoCloseable {
  private static final String FOR_PLUG_INS = "lib/";
  private static final String FOR_PROCESSES = "lib/process/";

  private final SortedMap<String, Bundle> bundles = new TreeMap<>();

  public Libraries(ProjectSpec project, ClusterConfig config) {
    Map<String, Set<Class<?>>> classes = new TreeMap<>();
    project
        .allJobs()
        .filter(job -> job.jobClass() != null)
        .forEach(
            job ->
                classes
                    .computeIfAbsent(folder(job), folder -> new LinkedHashSet<>())
                    .add(requireNonNull(job.jobClass())));
    try {
      classes.forEach(
          (folder, roots) ->
              bundles.put(
                  folder,
                  ClasspathPackager.pack(
                      config,
                      target(folder),
                      project.packaging(),
                      Objects.requireNonNullElse(
                          roots.iterator().next().getClassLoader(), Classpath.callersLoader()),
                      roots.stream().map(Class::getName).toList())));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The plug-ins put Azkaban and Hadoop on a job's classpath. A javaprocess job gets nothing. */
  private static Target target(String folder) {
    if (folder.equals(FOR_PROCESSES)) {
      return new Target(List.of(), List.of(), true);
    }
    return new Target(
        List.of(),
        Stream.concat(Target.LOGGING.stream(), Stream.of("azkaban/", "org/apache/hadoop/"))
            .toList(),
        true);
  }

  private static String folder(JobSpec job) {
    return job.type().equals(JobTypes.JAVA_PROCESS) ? FOR_PROCESSES : FOR_PLUG_INS;
  }

  /**
   * The job's own properties, with a classpath that reaches its packaged code.
   *
   * @param folder where the job runs
   * @param inherited what the job gets from elsewhere, whose classpath it keeps
   */
  static Map<String, String> config(JobSpec job, String folder, Map<String, String> inherited) {
    Map<String, String> config = new TreeMap<>(job.config());
    if (job.jobClass() != null) {
      String lib = folder.replaceAll("[^/]+/", "../") + folder(job);
      String given = config.getOrDefault(JobTypes.CLASSPATH, inherited.get(JobTypes.CLASSPATH));
      // The order within a wildcard is not defined, and the user's classes must come first.
      config.put(
          JobTypes.CLASSPATH,
          lib + ClasspathPackager.CLASS_JAR + "," + lib + "*" + (given == null ? "" : "," + given));
    }
    return config;
  }

  /** The jars by their paths in the project. */
  Map<String, Content> files() {
    Map<String, Content> files = new TreeMap<>();
    bundles.forEach(
        (folder, bundle) ->
            bundle
                .files()
                .forEach(
                    jar -> files.put(folder + jar.getFileName(), () -> Files.newInputStream(jar))));
    return files;
  }

  public Optional<Shipment> shipment() {
    return bundles.values().stream().findFirst().map(Bundle::shipment);
  }

  @Override
  public void close() {
    bundles.values().forEach(Bundle::close);
  }
}
