package io.howdah.yarn.internal;

import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.Paths;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Checks a job against the cluster's files, before anything is uploaded. */
final class Preflight {
  private Preflight() {}

  static void check(Job job, boolean overwrite, Hadoop hadoop) throws IOException {
    Configuration conf = job.getConfiguration();
    Problems problems = new Problems(JobSpec.labelOf(job.getJobName()));
    JobClasses.check(conf, problems);

    List<Path> read = new ArrayList<>();
    for (Path input : inputs(job)) {
      FileStatus[] matches = input.getFileSystem(conf).globStatus(input);
      if (matches == null || matches.length == 0) {
        problems.add(
            "the input "
                + input
                + " does not exist. Put it there with files().upload or writeString.");
      } else {
        Stream.of(matches).map(FileStatus::getPath).forEach(read::add);
      }
    }
    for (URI uri : Objects.requireNonNullElse(job.getCacheFiles(), new URI[0])) {
      Path file =
          hadoop.qualify(new Path(uri.getScheme(), uri.getAuthority(), uri.getPath()).toString());
      problems.addIf(
          !file.getFileSystem(conf).exists(file), "the cache file " + file + " does not exist.");
      read.add(file);
    }

    Path output = output(job).orElse(null);
    if (output == null) {
      problems.addIf(
          overwrite, "overwrite() needs a job that writes files, and this one has no output path.");
    } else if (Paths.contains(output, hadoop.home())
        || Keys.STAGE
            .find(hadoop.config())
            .filter(stage -> Paths.contains(output, hadoop.qualify(stage)))
            .isPresent()) {
      problems.add(
          "the output "
              + output
              + " is or holds your home or the stage. Name a folder of the job's own.");
    } else {
      Optional<Path> swallowed =
          read.stream().filter(input -> Paths.contains(output, input)).findFirst();
      swallowed.ifPresent(
          input ->
              problems.add(
                  "the output "
                      + output
                      + " is or holds the input "
                      + input
                      + ". Name another folder."));
      problems.addIf(
          swallowed.isEmpty()
              && !overwrite
              && writesWithCommitter(job)
              && output.getFileSystem(conf).exists(output),
          "the output "
              + output
              + " already exists. Name another, or call overwrite() to replace it once the job has succeeded.");
    }
    problems.throwIfAny();
  }

  static Optional<Path> output(Job job) throws IOException {
    Path output = FileOutputFormat.getOutputPath(job);
    return output == null
        ? Optional.empty()
        : Optional.of(output.getFileSystem(job.getConfiguration()).makeQualified(output));
  }

  /** A format that has its own check may accept an existing folder; Hadoop runs that check next. */
  private static boolean writesWithCommitter(Job job) {
    Configuration conf = job.getConfiguration();
    String name =
        conf.get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, conf.get("mapred.output.format.class"));
    Class<?> format = name == null ? FileOutputFormat.class : conf.getClassByNameOrNull(name);
    return format != null
        && Stream.of(format.getMethods())
            .anyMatch(
                method ->
                    method.getName().equals("checkOutputSpecs")
                        && method.getDeclaringClass().getSimpleName().equals("FileOutputFormat"));
  }

  private static List<Path> inputs(Job job) {
    List<Path> inputs = new ArrayList<>(List.of(FileInputFormat.getInputPaths(job)));
    for (String pathAndFormat :
        job.getConfiguration().getTrimmedStrings(MultipleInputs.DIR_FORMATS)) {
      inputs.add(new Path(pathAndFormat.split(";", 2)[0]));
    }
    return inputs;
  }
}
