package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.hadoop.internal.Configurations;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;

/**
 * Keeps a job's secrets out of its {@code job.xml}, which the master and the history server show to
 * anyone. They travel in the job's credentials, where {@code getPassword} finds them.
 */
final class JobSecrets {
  /**
   * Two variables that name each other, so that Hadoop's {@code get} throws. With no value at all,
   * a task that does not know of {@code getPassword} would go on with its default.
   */
  static final String TRAP = "secret.needs.getPassword";

  private static final String PROVIDERS = "hadoop.security.credential.provider.path";
  private static final String SENSITIVE = "hadoop.security.sensitive-config-keys";

  /** The framework itself reads these with {@code get}. */
  private static final Pattern HADOOPS = Pattern.compile("(mapreduce|mapred|yarn)\\..*");

  private final Configuration job;
  private final Configuration sent;
  private final Credentials credentials;
  private final Set<String> readable;
  private boolean moved;

  JobSecrets(Configuration job, Configuration sent, Credentials credentials) {
    this.job = job;
    this.sent = sent;
    this.credentials = credentials;
    this.readable =
        new LinkedHashSet<>(job.getTrimmedStringCollection(MRJobConfig.MR_JOB_REDACTED_PROPERTIES));
  }

  void add(String key, String value) {
    boolean shared = Configurations.isShared(job, key);
    if (readable.contains(key) || (!shared && HADOOPS.matcher(key).matches())) {
      readable.add(key);
      sent.set(key, value);
      return;
    }
    credentials.addSecretKey(new Text(key), job.get(key, value).getBytes(UTF_8));
    moved = true;
    // A site's secret is in the nodes' own site files, which must show through.
    if (!shared) {
      sent.set(key, "${" + TRAP + "} " + key);
      sent.set(TRAP, "${" + TRAP + ".really}");
      sent.set(TRAP + ".really", "${" + TRAP + "}");
    }
  }

  /** To be called after all other settings have been copied. */
  void finish() {
    if (moved) {
      sent.set(
          PROVIDERS,
          "user:///"
              + Optional.ofNullable(sent.get(PROVIDERS)).map(others -> "," + others).orElse(""));
    }
    if (!readable.isEmpty()) {
      // The first is for the job's pages and history, the second for the master's /conf.
      sent.set(MRJobConfig.MR_JOB_REDACTED_PROPERTIES, String.join(",", readable));
      sent.set(
          SENSITIVE,
          readable.stream()
              .map(Pattern::quote)
              .collect(Collectors.joining(",", job.get(SENSITIVE, "password$").strip() + ",", "")));
    }
  }
}
