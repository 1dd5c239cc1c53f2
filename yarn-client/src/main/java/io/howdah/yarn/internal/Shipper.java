package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.HadoopStore;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.pack.ClassFile;
import io.howdah.internal.pack.Classpath;
import io.howdah.internal.pack.ClasspathPackager;
import io.howdah.internal.pack.Target;
import io.howdah.internal.stage.Stage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.jspecify.annotations.Nullable;

/** Packages a job's code, stages it, and points the job at it. */
final class Shipper {
  private static final Target HADOOP =
      new Target(List.of("hadoop.provides", "jobclient.provides"), Target.LOGGING, false);
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[^\\p{javaJavaIdentifierPart}.]+");
  private static final String LIBJARS = "tmpjars";

  private final ClusterConfig config;
  private final Stage stage;

  record Shipped(List<ClassFile> jobClasses, List<String> uploaded) {}

  Shipper(Hadoop hadoop) {
    this.config = hadoop.config();
    this.stage = new Stage(new HadoopStore(hadoop, "yarn"), config);
  }

  /** Any word in the job's own settings may name a class, to Hadoop or to the user's code. */
  Bundle pack(Configuration conf, Packaging packaging) {
    Set<String> words = new TreeSet<>();
    for (Map.Entry<String, String> entry : conf) {
      if (Configurations.isChosen(conf, entry.getKey())) {
        words.addAll(List.of(BETWEEN_NAMES.split(entry.getValue())));
      }
    }
    Packaging withLibjars = packaging;
    for (Path jar : localLibjars(conf).values()) {
      withLibjars = withLibjars.include(jar);
    }
    return ClasspathPackager.pack(config, HADOOP, withLibjars, conf.getClassLoader(), words);
  }

  Shipped ship(JobID job, Configuration conf, JobSpec spec) throws IOException {
    try (Bundle bundle = pack(conf, spec.packaging())) {
      boolean ownJobJar = hasJarOffTheClasspath(conf);
      // Hadoop 2's tasks find the job jar only under this name.
      Path classes =
          ownJobJar
              ? bundle.classJar()
              : Files.move(
                  bundle.classJar(), bundle.classJar().resolveSibling(MRJobConfig.JOB_JAR));
      List<Stage.Staged> staged =
          stage.put(
              job.toString(),
              Stream.of(List.of(classes), bundle.libraryFiles(), spec.localCacheFiles())
                  .flatMap(List::stream)
                  .toList());
      // Every jar in a container's working directory is on the job's classpath, after the job jar.

      if (!ownJobJar) {
        conf.set(MRJobConfig.JAR, new org.apache.hadoop.fs.Path(staged.get(0).uri()).toString());
      }
      staged.stream()
          .skip(ownJobJar ? 0 : 1)
          .forEach(file -> Job.addCacheFile(named(file.uri(), null), conf));
      List<String> remote = new ArrayList<>(conf.getStringCollection(LIBJARS));
      remote.removeAll(localLibjars(conf).keySet());
      conf.set(LIBJARS, String.join(",", remote), Configurations.CLIENT);
      isolate(conf, bundle.packages());
      return new Shipped(
          bundle.jobClasses(),
          staged.stream().filter(Stage.Staged::uploaded).map(Stage.Staged::name).toList());
    }
  }

  Stage stage() {
    return stage;
  }

  /** A cache file's URI. Hadoop keeps a job's URIs in one list with commas. */
  static URI named(URI file, @Nullable String name) {
    String fragment =
        name == null ? "" : "#" + java.net.URLEncoder.encode(name, UTF_8).replace("+", "%20");
    return URI.create(file.toASCIIString().replace(",", "%2C") + fragment);
  }

  /** Gives the job its own versions of libraries that Hadoop has too. */
  private static void isolate(Configuration conf, Set<String> packages) {
    if (Configurations.isChosen(conf, MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST)) {
      return;
    }
    Configurations.offer(
        conf, MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, "true", Configurations.HOWDAH);
    // That loader takes all of org.apache.hadoop for the cluster's, though add-ons and examples
    // live there too.
    String addOns =
        packages.stream()
            .filter(name -> name.startsWith("org/apache/hadoop/"))
            .map(name -> "-" + name.replace('/', '.') + ",")
            .collect(Collectors.joining());
    if (!addOns.isEmpty()) {
      Configurations.offer(
          conf,
          MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES,
          addOns + ApplicationClassLoader.SYSTEM_CLASSES_DEFAULT,
          Configurations.HOWDAH);
    }
  }

  /** {@code setJarByClass} names a jar that is shipped anyway; {@code setJar} may name any. */
  private static boolean hasJarOffTheClasspath(Configuration conf) {
    String jar = conf.get(MRJobConfig.JAR);
    return jar != null
        && local(new org.apache.hadoop.fs.Path(jar).toUri())
            .filter(Classpath.of(conf.getClassLoader())::contains)
            .isEmpty();
  }

  /** The stage spares {@code -libjars} its upload for each job. */
  private static Map<String, Path> localLibjars(Configuration conf) {
    Map<String, Path> jars = new LinkedHashMap<>();
    conf.getStringCollection(LIBJARS)
        .forEach(uri -> local(URI.create(uri)).ifPresent(path -> jars.put(uri, path)));
    return jars;
  }

  private static Optional<Path> local(URI uri) {
    boolean isLocal = uri.getScheme() == null || uri.getScheme().equals("file");
    return isLocal
        ? Optional.of(new File(uri.getPath()).toPath().toAbsolutePath().normalize())
        : Optional.empty();
  }
}
