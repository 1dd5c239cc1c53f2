package io.howdah.yarn;

import static java.util.Objects.requireNonNull;

import io.howdah.InvalidInputException;
import io.howdah.Packaging;
import io.howdah.yarn.internal.JobSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/**
 * A MapReduce job to submit. Immutable.
 *
 * <p>By default it reads and writes text, has one reducer, and refuses an output that exists. Key
 * and value types are taken from the mapper's and the reducer's declarations.
 */
public final class YarnJob {
  private final JobSpec spec;

  private YarnJob(JobSpec spec) {
    this.spec = spec;
  }

  public static Builder builder() {
    return new Builder(JobSpec.EMPTY);
  }

  /** Starts from a copy of Hadoop's own job, as in {@code YarnJob.builder(job).overwrite()}. */
  public static Builder builder(Job job) {
    return new Builder(
        JobSpec.of(new JobConf(job.getConfiguration()), job.getCredentials(), false));
  }

  /** Starts from a copy of a job that is written against Hadoop's old API. */
  public static Builder builder(JobConf job) {
    return new Builder(JobSpec.of(job, job.getCredentials(), true));
  }

  public Builder toBuilder() {
    return new Builder(spec);
  }

  JobSpec spec() {
    return spec;
  }

  @Override
  public String toString() {
    return spec.label();
  }

  /** Builds a {@link YarnJob}. Not thread-safe. */
  // Raw types, because a generic class such as LongSumReducer has no other class literal.
  @SuppressWarnings("rawtypes")
  public static final class Builder {
    private final JobSpec.@Nullable Plain plain;
    private final Map<String, String> settings;
    private final Map<String, Class<?>> classes;
    private final List<String> inputs;
    private final List<String> cacheFiles;
    private final List<Path> localCacheFiles;
    private @Nullable String output;
    private boolean overwrite;
    private @Nullable String idempotencyKey;
    private Packaging packaging;

    private Builder(JobSpec spec) {
      plain = spec.plain();
      settings = new LinkedHashMap<>(spec.settings());
      classes = new LinkedHashMap<>(spec.classes());
      inputs = new ArrayList<>(spec.inputs());
      cacheFiles = new ArrayList<>(spec.cacheFiles());
      localCacheFiles = new ArrayList<>(spec.localCacheFiles());
      output = spec.output();
      overwrite = spec.overwrite();
      idempotencyKey = spec.idempotencyKey();
      packaging = spec.packaging();
    }

    public Builder name(String name) {
      return set(MRJobConfig.JOB_NAME, name);
    }

    public Builder mapper(Class<? extends Mapper> mapper) {
      return setClass(MRJobConfig.MAP_CLASS_ATTR, mapper);
    }

    public Builder combiner(Class<? extends Reducer> combiner) {
      return setClass(MRJobConfig.COMBINE_CLASS_ATTR, combiner);
    }

    public Builder partitioner(Class<? extends Partitioner> partitioner) {
      return setClass(MRJobConfig.PARTITIONER_CLASS_ATTR, partitioner);
    }

    public Builder reducer(Class<? extends Reducer> reducer) {
      return setClass(MRJobConfig.REDUCE_CLASS_ATTR, reducer);
    }

    /** The number of reduce tasks; 0 for a job that only maps. */
    public Builder reducers(int count) {
      return set(MRJobConfig.NUM_REDUCES, String.valueOf(count));
    }

    public Builder inputFormat(Class<? extends InputFormat> format) {
      return setClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, format);
    }

    public Builder outputFormat(Class<? extends OutputFormat> format) {
      return setClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, format);
    }

    /** What the mapper writes, where its declaration does not say. */
    public Builder mapOutputTypes(Class<?> key, Class<?> value) {
      return setClass(MRJobConfig.MAP_OUTPUT_KEY_CLASS, key)
          .setClass(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, value);
    }

    /** What the job writes, where the reducer's declaration does not say. */
    public Builder outputTypes(Class<?> key, Class<?> value) {
      return setClass(MRJobConfig.OUTPUT_KEY_CLASS, key)
          .setClass(MRJobConfig.OUTPUT_VALUE_CLASS, value);
    }

    /** Adds files, folders or globs on the cluster. */
    public Builder input(String... paths) {
      inputs.addAll(List.of(paths));
      return this;
    }

    /** The folder on the cluster that the job creates. */
    public Builder output(String path) {
      output = path;
      return this;
    }

    /** Replaces an existing output, once the job has succeeded. Until then the old one stays. */
    public Builder overwrite() {
      overwrite = true;
      return this;
    }

    public Builder queue(String queue) {
      return set(MRJobConfig.QUEUE_NAME, queue);
    }

    /**
     * Puts a file of the cluster's in each task's working directory; {@code #name} at the end
     * renames it.
     */
    public Builder cacheFile(String path) {
      cacheFiles.add(path);
      return this;
    }

    /** Stages a file of yours, and puts it in each task's working directory. */
    public Builder cacheFile(Path file) {
      localCacheFiles.add(file.toAbsolutePath());
      return this;
    }

    /**
     * A second submit with this key, from any process of this user, returns the first one's run.
     */
    public Builder idempotencyKey(String key) {
      idempotencyKey = key;
      return this;
    }

    public Builder packaging(Packaging packaging) {
      this.packaging = packaging;
      return this;
    }

    /** Sets any of Hadoop's keys, or one of your own for the tasks to read. */
    public Builder set(String key, String value) {
      settings.put(key, requireNonNull(value, key));
      return this;
    }

    private Builder setClass(String key, Class<?> type) {
      classes.put(key, requireNonNull(type, key));
      return this;
    }

    /**
     * Checks what can be known without the cluster, and builds the job.
     *
     * @throws InvalidInputException with every problem
     */
    public YarnJob build() {
      JobSpec spec =
          new JobSpec(
              plain,
              Map.copyOf(settings),
              Map.copyOf(classes),
              List.copyOf(inputs),
              output,
              overwrite,
              List.copyOf(cacheFiles),
              List.copyOf(localCacheFiles),
              idempotencyKey,
              packaging);
      spec.check();
      return new YarnJob(spec);
    }
  }
}
