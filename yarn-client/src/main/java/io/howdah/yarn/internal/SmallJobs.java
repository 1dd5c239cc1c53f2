package io.howdah.yarn.internal;

import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.ContainerSetup;
import io.howdah.internal.config.Keys;
import io.howdah.internal.pack.ClassFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.split.JobSplit;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Settings that cut the fixed cost of a job with little input. They would slow a large job, which
 * is left alone.
 */
final class SmallJobs {
  private static final Logger LOG = LoggerFactory.getLogger(SmallJobs.class);
  private static final long MAX_BYTES = 16L << 20;
  private static final int MAX_MAPS = 16;

  /**
   * Tasks in the master's JVM run one after another, and a tiny input can stand for much work, as
   * in Pi.
   */
  private static final int MAX_MAPS_IN_ONE_JVM = 4;

  /** What a task in the master's JVM would not get. */
  private static final Pattern OF_A_TASKS_OWN_JVM =
      Pattern.compile(
          "mapreduce\\.(map|reduce)\\.(java\\.opts|env.*|maxattempts|failures\\.maxpercent|skip\\..*|log\\.level|node-label-expression|resource\\..*)|mapred\\.child\\.(java\\.opts|env.*)|mapreduce\\.task\\.(profile|timeout)");

  /** Sites often set these, and the master's JVM has as much. */
  private static final Pattern PLAIN_OPTIONS =
      Pattern.compile(
          "(\\s*(-Xm[xs](\\d{1,3}m|10[0-2]\\dm|1g)|-Djava\\.net\\.preferIPv4Stack=true|-server))*\\s*",
          Pattern.CASE_INSENSITIVE);

  /**
   * In the master's JVM a task has one attempt. Code that calls other servers, or asks which
   * attempt it is, may need more.
   */
  private static final Pattern MAY_NEED_A_RETRY =
      Pattern.compile(
          "(java/net/(\\w*Socket\\w*|\\w*Connection|http/\\w+)|javax?/sql/(DriverManager|DataSource|Connection)|org/apache/(http|hc)/.*)\\..*|java/net/URL\\.open.*|.*\\.getTaskAttemptID");

  private SmallJobs() {}

  /**
   * The size of the job's input; empty unless it is files, since other splits' lengths mean little.
   */
  static OptionalLong inputBytes(JobID job, Configuration conf, FileSystem files, Path jobFolder)
      throws IOException {
    boolean readsFiles =
        conf.get(FileInputFormat.INPUT_DIR) != null || conf.get(MultipleInputs.DIR_FORMATS) != null;
    if (!readsFiles || conf.getInt(MRJobConfig.NUM_MAPS, 0) > MAX_MAPS) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        Stream.of(SplitMetaInfoReader.readSplitMetaInfo(job, files, conf, jobFolder))
            .mapToLong(JobSplit.TaskSplitMetaInfo::getInputDataLength)
            .sum());
  }

  static void tune(Configuration conf, OptionalLong inputBytes, List<ClassFile> jobClasses) {
    if (inputBytes.orElse(Long.MAX_VALUE) > MAX_BYTES) {
      return;
    }
    Map<String, String> settings = new TreeMap<>(ContainerSetup.QUICK_CLOSE);
    // The master learns of each container and each finished task at this beat, by default 1 s.
    settings.put(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "100");
    // Each map task clears this buffer first, by default 100 MB.
    settings.put(
        MRJobConfig.IO_SORT_MB,
        String.valueOf(
            Math.min(MRJobConfig.DEFAULT_IO_SORT_MB, 8 + 8 * (inputBytes.getAsLong() >> 20))));
    Optional<String> apart = whyTasksStayApart(conf, jobClasses);
    if (apart.isEmpty()) {
      settings.put(MRJobConfig.JOB_UBERTASK_ENABLE, "true");
    }
    settings
        .entrySet()
        .removeIf(
            setting ->
                !Configurations.offer(
                    conf, setting.getKey(), setting.getValue(), Configurations.HOWDAH));

    String options = QuickJvm.forAll(conf);
    ContainerSetup.addJvmOptions(conf, options);
    ContainerSetup.addMasterOptions(
        conf, QuickJvm.forMaster(conf.getBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false)));

    LOG.info(
        "{} reads only {} bytes, so it gets {} and the JVM options [{}].{} Set {}=false to turn this off.",
        JobSpec.labelOf(conf.get(MRJobConfig.JOB_NAME, "")),
        inputBytes.getAsLong(),
        settings,
        options,
        apart.map(reason -> " Each task keeps a JVM of its own, since " + reason + ".").orElse(""),
        Keys.YARN_TUNING.name());
  }

  /** What could make the result differ, or take longer, if all tasks ran in the master's JVM. */
  private static Optional<String> whyTasksStayApart(
      Configuration conf, List<ClassFile> jobClasses) {
    if (conf.getInt(MRJobConfig.NUM_MAPS, 0) > MAX_MAPS_IN_ONE_JVM
        || conf.getInt(MRJobConfig.NUM_REDUCES, 1) > 1) {
      return Optional.of("there are many");
    }
    for (Map.Entry<String, String> entry : conf) {
      String key = entry.getKey();
      if (OF_A_TASKS_OWN_JVM.matcher(key).matches()
          && Configurations.isChosen(conf, key)
          && !(key.endsWith("opts") && PLAIN_OPTIONS.matcher(entry.getValue()).matches())) {
        return Optional.of(key + " is set");
      }
    }
    for (ClassFile type : jobClasses) {
      if (type.calls().stream().anyMatch(MAY_NEED_A_RETRY.asMatchPredicate())) {
        return Optional.of(type.name().replace('/', '.') + " may need a second attempt");
      }
    }
    return StaticState.in(jobClasses).map(field -> "they would share " + field);
  }
}
