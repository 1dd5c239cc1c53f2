package io.howdah.azkaban.internal.launcher;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.yarn.Yarn;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Makes every {@code new Configuration()} in a job's JVM that of the configured cluster, as it is
 * on an Azkaban executor. Loaded only for Hadoop jobs.
 */
public final class HadoopSetup {
  /** With this ending, Howdah takes each value's first source for its only one. */
  private static final String RESOURCE = "howdah-job-default.xml";

  private HadoopSetup() {}

  /** What is missing in the config for a job to be submitted. */
  public static List<String> problems(ClusterConfig cluster) {
    try {
      Yarn.connect(cluster).close();
      return List.of();
    } catch (InvalidInputException e) {
      return e.problems();
    }
  }

  /** The values that the config and its site files give Hadoop. */
  static Map<String, String> sharedValues(ClusterConfig cluster) {
    Configuration conf = Configurations.from(cluster);
    Map<String, String> values = new HashMap<>();
    conf.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    values.keySet().removeIf(key -> !Configurations.isShared(conf, key));
    return values;
  }

  /** Runs the job as its {@code user.to.proxy}. The file is the {@link ClusterFile}. */
  static void run(Path file, Map<String, String> properties, Callable<?> job) throws IOException {
    ClusterConfig cluster = ClusterFile.read(file);
    Path xml = Path.of(file + ".xml");
    Thread.currentThread().setContextClassLoader(new OwnSiteOnly(xml.toUri().toURL()));
    String user = properties.getOrDefault(JobTypes.PROXY_USER, cluster.user());
    try (Yarn client = Yarn.connect(cluster)) {
      Yarn yarn = user.equals(cluster.user()) ? client : client.as(user);
      Configuration conf = yarn.newConfiguration();
      Layers.withPrefix("hadoop-inject.", properties).forEach(conf::set);
      try (OutputStream out = Files.newOutputStream(xml)) {
        conf.writeXml(out);
      }
      // YarnConfiguration adds its defaults when it is first used, and ours must come after them.
      var unused = new YarnConfiguration(new Configuration(false));
      Configuration.addDefaultResource(RESOURCE);
      yarn.call(job);
    }
  }

  /** A site file on the classpath, with a final value in it, could send the job to production. */
  private static final class OwnSiteOnly extends ClassLoader {
    private final URL own;

    OwnSiteOnly(URL own) {
      super(ClassLoader.getSystemClassLoader());
      this.own = own;
    }

    @Override
    public @Nullable URL getResource(String name) {
      if (name.equals(RESOURCE)) {
        return own;
      }
      return name.endsWith("-site.xml") ? null : super.getResource(name);
    }
  }
}
