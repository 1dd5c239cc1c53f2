package io.howdah.azkaban.internal.launcher;

import com.google.common.collect.Maps;
import io.howdah.ClusterConfig;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Carries a config to a child JVM in a private file, since anyone can read a process's arguments.
 * It is a {@code howdah.properties}, so a job's own {@code ClusterConfig.load()} reads it too.
 */
public final class ClusterFile {
  private ClusterFile() {}

  /** With Hadoop at hand, the site files are folded in. */
  public static void write(ClusterConfig cluster, boolean hasHadoop, Path file) throws IOException {
    Properties values = new Properties();
    if (hasHadoop && !cluster.siteFiles().isEmpty()) {
      values.putAll(HadoopSetup.sharedValues(cluster));
    }
    values.putAll(cluster.asMap());
    // A job on the server does not get its submitter's login to Azkaban either.
    Stream.of(Keys.SITE, Keys.AZKABAN_PASSWORD, Keys.AZKABAN_TOKEN)
        .map(Key::name)
        .forEach(values::remove);
    try (Writer out = Files.newBufferedWriter(file)) {
      values.store(out, null);
    }
  }

  static ClusterConfig read(Path file) throws IOException {
    Properties values = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      values.load(in);
    }
    return ClusterConfig.builder().setAll(Maps.fromProperties(values)).build();
  }
}
