package io.howdah.azkaban.internal.local;

import com.google.common.base.Splitter;
import io.howdah.ClusterConfig;
import io.howdah.azkaban.internal.launcher.ClusterFile;
import io.howdah.azkaban.internal.launcher.JobMain;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.internal.pack.Classpath;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs java, hadoopJava and javaprocess jobs, each in a JVM of its own. */
final class JvmJobs {
  private JvmJobs() {}

  static Map<String, String> run(Attempt attempt, ClusterConfig cluster) throws IOException {
    Map<String, String> properties = attempt.properties();
    String type = attempt.job().type();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // A rehearsal is short, so the optimizing compiler would only take CPU from the other jobs.
    command.add("-XX:TieredStopAtLevel=1");
    command.add("-Dazkaban.flowid=" + properties.get("azkaban.flow.flowid"));
    command.add("-Dazkaban.execid=" + properties.get("azkaban.flow.execid"));
    command.add("-Dazkaban.jobid=" + attempt.job().name());
    // Or a job that calls load() would find the caller's howdah.properties, and its cluster.
    Path config = attempt.file(".cluster");
    ClusterFile.write(cluster, Engines.HAS_YARN, config);
    command.add("-Dhowdah.config=" + config);
    command.addAll(Commands.jvmOptions(properties));
    command.add("@" + classpathFile(attempt));
    if (type.equals(JobTypes.JAVA_PROCESS)) {
      command.add(Attempt.require(properties, JobTypes.MAIN_CLASS));
      command.addAll(Commands.split(properties, JobTypes.MAIN_ARGS));
    } else {
      command.add(JobMain.class.getName());
      command.add(config.toString());
    }
    return Processes.run(attempt, Commands.of(type, properties), shown -> command);
  }

  /**
   * The job's classpath, and then the caller's, which stands in for the server's. It goes in a
   * file, since a command line may be too short for it.
   */
  private static Path classpathFile(Attempt attempt) throws IOException {
    List<Path> entries = new ArrayList<>();
    String own = attempt.properties().getOrDefault(JobTypes.CLASSPATH, "");
    String all =
        attempt.properties().getOrDefault("global.classpaths", "")
            + ","
            + (own.isBlank() ? "*" : own);
    for (String entry :
        Splitter.onPattern("[," + File.pathSeparator + "]")
            .trimResults()
            .omitEmptyStrings()
            .split(all)) {
      Path path = attempt.directory().resolve(entry.replaceFirst("\\*$", ""));
      if (!entry.endsWith("*")) {
        entries.add(path);
      } else if (Files.isDirectory(path)) {
        try (Stream<Path> files = Files.list(path)) {
          files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(entries::add);
        }
      }
    }
    // A class that was given as one is the newest there is, so it comes before any jar.
    entries.addAll(
        attempt.job().jobClass() == null ? entries.size() : 0, Classpath.of(attempt.loader()));
    entries.addAll(Classpath.of(JobMain.class.getClassLoader()));
    String classpath =
        entries.stream()
            .distinct()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    return Files.writeString(
        attempt.file(".args"),
        "-cp \"" + classpath.replace("\\", "\\\\").replace("\"", "\\\"") + "\"",
        Charset.forName(System.getProperty("native.encoding")));
  }
}
