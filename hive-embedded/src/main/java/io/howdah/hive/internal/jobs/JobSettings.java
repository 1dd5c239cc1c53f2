package io.howdah.hive.internal.jobs;

import io.howdah.hadoop.internal.Configurations;
import io.howdah.hive.internal.HiveSettings;
import io.howdah.internal.Secrets;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Decides which of a session's settings go with a job. Hive sends all 3,000: the client's defaults
 * then override the nodes' own site files, and writing and parsing them takes most of a small job.
 */
final class JobSettings {
  /** Hive's defaults for its servers, which no task reads. */
  private static final Pattern FOR_SERVERS =
      Pattern.compile(
          "hive\\.(server2|llap|metastore|repl|druid|compactor|tez|security|zookeeper|scheduled)\\..*");

  private JobSettings() {}

  /**
   * What a task in this JVM reads before the job's own settings, site files on the classpath
   * included.
   */
  private static final class Inherited {
    static final Configuration SETTINGS = new JobConf();
  }

  /** Leaves every value readable for the client, and only some to be written to {@code job.xml}. */
  static void trim(JobConf job, boolean local) {
    try {
      job.size();
      Properties all = (Properties) FieldUtils.readField(job, "properties", true);
      Properties written = new Properties(all);
      all.forEach(
          (key, value) -> {
            if (!stays(job, (String) key, (String) value, local)) {
              written.put(key, value);
            }
          });
      FieldUtils.writeField(job, "properties", written, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean stays(Configuration job, String key, String value, boolean local) {
    String source = HiveSettings.source(job, key);
    if (source.equals(HiveSettings.HIVE_DEFAULT)) {
      return FOR_SERVERS.matcher(key).matches();
    } else if (HiveSettings.isHadoopsDefault(job, key)) {
      return !local || value.equals(Inherited.SETTINGS.getRaw(key));
    }
    return !local && (source.equals(Configurations.CLIENT) || isPrivate(key, value));
  }

  /** Whether a value is a secret, or names a class that only this JVM has. */
  static boolean isPrivate(String key, String value) {
    return value.startsWith("io.howdah.")
        || !Secrets.mask(key, "text").equals("text")
        || (!key.startsWith("hive.")
            && !key.equals(MRJobConfig.JOB_NAME)
            && Secrets.isSecret(key, value));
  }
}
