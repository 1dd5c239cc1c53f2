package io.howdah.yarn.internal;

import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.ContainerSetup;
import io.howdah.internal.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;

/**
 * Writes the configuration that containers get. A stock client writes all its defaults, which then
 * override the cluster's site files, with values that older clusters cannot even parse. This holds
 * only what somebody set.
 */
final class JobXml {

  /** Defaults that this client has already acted on, so the application master must agree. */
  private static final Set<String> ACTED_ON =
      Set.of(
          MRJobConfig.MR_AM_STAGING_DIR,
          MRJobConfig.NUM_REDUCES,
          MRJobConfig.MR_AM_VMEM_MB,
          MRJobConfig.MR_AM_CPU_VCORES,
          MRJobConfig.MR_AM_MAX_ATTEMPTS,
          MRJobConfig.QUEUE_NAME);

  private JobXml() {}

  static void rewrite(Configuration conf, Credentials credentials, FileSystem files, Path jobFolder)
      throws IOException {
    try (OutputStream out =
        FileSystem.create(
            files,
            JobSubmissionFiles.getJobConfPath(jobFolder),
            new FsPermission(JobSubmissionFiles.JOB_FILE_PERMISSION))) {
      forContainers(conf, credentials).writeXml(out);
    }
  }

  static Configuration forContainers(Configuration conf, Credentials credentials) {
    Configuration sent = new Configuration(false);
    JobSecrets secrets = new JobSecrets(conf, sent, credentials);
    for (Map.Entry<String, String> entry : conf) {
      String key = entry.getKey();
      if (Configuration.isDeprecated(key)
          || Configurations.isFrom(conf, key, Configurations.CLIENT)) {
        continue;
      }
      if (Configurations.isSet(conf, key) && Secrets.isSecret(key, entry.getValue())) {
        secrets.add(key, entry.getValue());
      } else if (Configurations.isSet(conf, key) || ACTED_ON.contains(key)) {
        sent.set(key, entry.getValue());
      }
    }
    secrets.finish();
    sent.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    ContainerSetup.dropClientClasses(sent);
    return sent;
  }
}
