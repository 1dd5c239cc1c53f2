package io.howdah.azkaban.internal.launcher;

import com.alibaba.fastjson2.JSON;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Carries a config to a child JVM in a private file, since anyone can read a process's arguments.
 */
public final class ClusterFile {
  private ClusterFile() {}

  /** Site files are folded in, so this needs Hadoop if the config has any. */
  public static void write(ClusterConfig cluster, Path file) throws IOException {
    Map<String, String> values =
        new HashMap<>(cluster.siteFiles().isEmpty() ? Map.of() : HadoopSetup.sharedValues(cluster));
    values.putAll(cluster.asMap());
    values.remove(Keys.SITE.name());
    values.remove(Keys.AZKABAN_PASSWORD.name());
    Files.writeString(file, JSON.toJSONString(values));
  }

  static ClusterConfig read(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new HowdahException("A Hadoop job needs the dependency io.howdah:howdah-yarn-client.");
    }
    return ClusterConfig.builder().setAll(JSON.parseObject(Files.readString(file))).build();
  }
}
