package io.howdah.yarn.internal;

import io.howdah.Packaging;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * All that a {@code YarnJob} holds. The classes are kept under their keys in Hadoop's
 * configuration.
 */
public record JobSpec(
    @Nullable Plain plain,
    Map<String, String> settings,
    Map<String, Class<?>> classes,
    List<String> inputs,
    @Nullable String output,
    boolean overwrite,
    List<String> cacheFiles,
    List<Path> localCacheFiles,
    @Nullable String idempotencyKey,
    Packaging packaging) {

  public static final JobSpec EMPTY = startingFrom(null);

  /** A job that the user set up with Hadoop's own calls. */
  public record Plain(Map<String, String> settings, ClassLoader loader, Credentials credentials) {}

  /**
   * Takes what was set on the job, and not what it inherited: the cluster is the client's to name.
   */
  public static JobSpec of(JobConf job, Credentials credentials, boolean oldApi) {
    Map<String, String> own = new HashMap<>();
    for (Map.Entry<String, String> entry : job) {
      if (Configurations.isChosen(job, entry.getKey())
          && !Configurations.isShared(job, entry.getKey())
          && !Configuration.isDeprecated(entry.getKey())) {
        own.put(entry.getKey(), entry.getValue());
      }
    }
    // As JobClient does, unless this is a Job's configuration that was passed as a JobConf.
    if (oldApi
        && !own.containsKey(MRJobConfig.MAP_CLASS_ATTR)
        && !own.containsKey(MRJobConfig.REDUCE_CLASS_ATTR)) {
      own.putIfAbsent("mapred.mapper.new-api", "false");
      own.putIfAbsent("mapred.reducer.new-api", "false");
    }
    return startingFrom(new Plain(own, job.getClassLoader(), new Credentials(credentials)));
  }

  private static JobSpec startingFrom(@Nullable Plain plain) {
    return new JobSpec(
        plain,
        Map.of(),
        Map.of(),
        List.of(),
        null,
        false,
        List.of(),
        List.of(),
        null,
        Packaging.defaults());
  }

  public String label() {
    return labelOf(name());
  }

  static String labelOf(String name) {
    return "Job \"" + name + "\"";
  }

  private String name() {
    Class<?> mapper = classes.get(MRJobConfig.MAP_CLASS_ATTR);
    return setting(MRJobConfig.JOB_NAME)
        .orElse(mapper == null ? "MapReduce" : mapper.getSimpleName());
  }

  private Optional<String> setting(String key) {
    return Optional.ofNullable(settings.get(key))
        .or(() -> Optional.ofNullable(plain).map(job -> job.settings().get(key)));
  }

  /** Refuses what is wrong whatever the cluster. A plain job is checked when it is submitted. */
  public void check() {
    Problems problems = new Problems(label());
    classes.forEach((key, type) -> JobClasses.checkCreatable(key, type, problems));
    problems.addIf(
        !setting(MRJobConfig.NUM_REDUCES).orElse("1").matches("\\d{1,9}"),
        "the number of reducers must be 0 or more.");
    problems.addIf(
        idempotencyKey != null && idempotencyKey.isBlank(), "the idempotency key is empty.");
    problems.addIf(
        inputs.stream().anyMatch(String::isBlank) || (output != null && output.isBlank()),
        "an input or the output is an empty path.");
    settings
        .keySet()
        .forEach(
            key ->
                problems.addIf(
                    key.startsWith(Keys.PREFIX),
                    key + " belongs in the ClusterConfig, not in a job."));
    localCacheFiles.forEach(
        file ->
            problems.addIf(
                !Files.isRegularFile(file), "the cache file " + file + " is not a file."));
    if (plain == null) {
      problems.addIf(
          inputs.isEmpty()
              && setting(FileInputFormat.INPUT_DIR).isEmpty()
              && FileInputFormat.class.isAssignableFrom(
                  classes.getOrDefault(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class)),
          "it has no input. Call input(path).");
      problems.addIf(
          output == null
              && setting(FileOutputFormat.OUTDIR).isEmpty()
              && FileOutputFormat.class.isAssignableFrom(
                  classes.getOrDefault(
                      MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class)),
          "it has no output. Call output(path).");
      JobTypes.infer(classes, hasReducers(), settings, problems);
    }
    problems.throwIfAny();
  }

  private boolean hasReducers() {
    return !setting(MRJobConfig.NUM_REDUCES).orElse("1").equals("0");
  }

  /** Hadoop's job for this description. To be called as the user who will own it. */
  Job toJob(Configuration base, Hadoop hadoop) throws IOException {
    Job job = Job.getInstance(base);
    Configuration conf = job.getConfiguration();
    Map<String, Class<?>> all = new HashMap<>(classes);
    if (plain == null) {
      JobTypes.infer(classes, hasReducers(), settings, new Problems(label()))
          .forEach(all::putIfAbsent);
    } else {
      plain.settings().forEach(conf::set);
      conf.setClassLoader(plain.loader());
      job.getCredentials().addAll(plain.credentials());
    }
    all.forEach(
        (key, type) -> {
          conf.set(key, type.getName());
          JobClasses.makeVisible(type, conf);
        });
    settings.forEach(conf::set);
    job.setJobName(name());
    for (String input : inputs) {
      FileInputFormat.addInputPath(job, hadoop.qualify(input));
    }
    if (output != null) {
      FileOutputFormat.setOutputPath(job, hadoop.qualify(output));
    }
    for (String file : cacheFiles) {
      String[] pathAndName = file.split("#", 2);
      job.addCacheFile(
          Shipper.named(
              hadoop.qualify(pathAndName[0]).toUri(),
              pathAndName.length > 1 ? pathAndName[1] : null));
    }
    return job;
  }
}
