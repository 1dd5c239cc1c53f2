package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.Secrets;
import io.howdah.internal.config.Keys;
import io.howdah.internal.pack.ReproducibleZip;
import io.howdah.livy.Livy;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The config that {@code ClusterConfig.load()} finds in the driver of a batch that calls Howdah.
 */
final class TravellingConfig {
  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);

  /** They name this machine's files, its login and its way to the cluster. */
  private static final Pattern STAYS =
      Pattern.compile("howdah\\.(local|site|(tls|kerberos|proxy)\\b.*)");

  private TravellingConfig() {}

  /**
   * A jar with a {@code howdah.properties}, since a jar joins the driver's classpath in every mode.
   */
  static Path writeJar(Path folder, ClusterConfig config, @Nullable String proxyUser)
      throws IOException {
    Path jar = folder.resolve("howdah-config.jar");
    ReproducibleZip.write(
        jar, Map.of("howdah.properties", ReproducibleZip.Content.of(text(config, proxyUser))));
    return jar;
  }

  static String text(ClusterConfig config, @Nullable String proxyUser) throws IOException {
    Properties properties = new Properties();
    config
        .asMap()
        .forEach(
            (key, value) -> {
              // Spark's keys travel as the batch's conf, where the batch's own win.
              if (key.startsWith("spark.") || STAYS.matcher(key).matches()) {
                return;
              }
              if (Secrets.isSecret(key, value)) {
                LOG.info("{} is a secret, so the driver's config lacks it", key);
              } else {
                properties.setProperty(key, value);
              }
            });
    if (proxyUser != null) {
      properties.setProperty(Keys.USER.name(), proxyUser);
    }
    StringWriter text = new StringWriter();
    properties.store(text, null);
    // Sorted and without the date, so that the same config is not uploaded again.
    return text.toString()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
