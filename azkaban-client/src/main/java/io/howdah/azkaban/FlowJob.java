package io.howdah.azkaban;

import io.howdah.InvalidInputException;
import io.howdah.azkaban.internal.model.CommandLine;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.HiveQueries;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One job of a {@link Flow}. Immutable: each method that changes something returns a new job.
 *
 * <p>Azkaban replaces {@code ${name}} in any value by that property, and {@code $(...)} by the
 * result of a JEXL expression. Arguments that are given as a list are exempt from both.
 */
public interface FlowJob {
  /** Runs a command line. Azkaban splits it at spaces outside quotes, and uses no shell. */
  static FlowJob command(String name, String command) {
    return of(name, JobTypes.COMMAND).then(command);
  }

  /**
   * Runs a program with exactly these arguments, of which the first is the program.
   *
   * @throws InvalidInputException if Azkaban has no way to say one, as with an empty argument
   */
  static FlowJob command(String name, List<String> arguments) {
    return of(name, JobTypes.COMMAND).then(arguments);
  }

  /** Runs up to 100 statements, as {@code hive.query.NN}, which the older hive plug-in takes. */
  static FlowJob hive(String name, String... statements) {
    return of(name, JobTypes.HIVE).properties(HiveQueries.properties(name, List.of(statements)));
  }

  /** Runs a resource of the project, as {@code hive.script}, which today's hive plug-in takes. */
  static FlowJob hiveScript(String name, String resource) {
    return of(name, JobTypes.HIVE).property(HiveQueries.SCRIPT, resource);
  }

  /** Calls {@code run()} on a class of yours, which is packaged into the project's {@code lib/}. */
  static FlowJob java(String name, Class<?> jobClass) {
    return JobSpec.running(name, JobTypes.JAVA, jobClass);
  }

  /** Calls {@code run()} on a class that the project's jars or the server supply. */
  static FlowJob java(String name, String className) {
    return of(name, JobTypes.JAVA).property(JobTypes.JOB_CLASS, className);
  }

  /** Like {@link #java(String, Class)}, with the cluster's Hadoop set up. */
  static FlowJob hadoopJava(String name, Class<?> jobClass) {
    return JobSpec.running(name, JobTypes.HADOOP_JAVA, jobClass);
  }

  /** Like {@link #java(String, String)}, with the cluster's Hadoop set up. */
  static FlowJob hadoopJava(String name, String className) {
    return of(name, JobTypes.HADOOP_JAVA).property(JobTypes.JOB_CLASS, className);
  }

  /** Calls {@code main} of a class of yours, which is packaged, with exactly these arguments. */
  static FlowJob javaProcess(String name, Class<?> mainClass, String... arguments) {
    return JobSpec.running(name, JobTypes.JAVA_PROCESS, mainClass)
        .property(JobTypes.MAIN_ARGS, CommandLine.join(name, List.of(arguments)));
  }

  /** Calls {@code main} of a class in the project's jars, with exactly these arguments. */
  static FlowJob javaProcess(String name, String className, String... arguments) {
    return of(name, JobTypes.JAVA_PROCESS)
        .property(JobTypes.MAIN_CLASS, className)
        .property(JobTypes.MAIN_ARGS, CommandLine.join(name, List.of(arguments)));
  }

  /** Does nothing. It gathers dependencies, and passes no outputs on. */
  static FlowJob noop(String name) {
    return of(name, JobTypes.NOOP);
  }

  /** Runs a whole flow, whose jobs see this job's properties. */
  static FlowJob flow(String name, Flow flow) {
    return JobSpec.of(name, JobTypes.FLOW).embedding((FlowSpec) flow);
  }

  /** A job of any type, to be described by its properties. */
  static FlowJob of(String name, String type) {
    return JobSpec.of(name, type);
  }

  String name();

  String type();

  /** The job's own properties, without its type, dependencies and condition. */
  Map<String, String> properties();

  /** What the {@code .properties} files of a 1.0 project give this job. Its own properties win. */
  Map<String, String> sharedProperties();

  /** The names of the jobs that this one waits for. */
  List<String> dependencies();

  Optional<String> condition();

  /** The flow that a job of the type {@code flow} runs. */
  Optional<Flow> embeddedFlow();

  /** Also waits for these jobs. */
  FlowJob after(String... jobs);

  /** Sets a property to the text of the value. */
  default FlowJob property(String key, Object value) {
    return properties(Map.of(key, value));
  }

  /** Sets each property to the text of its value. */
  FlowJob properties(Map<String, ?> values);

  /** Adds a command, as the next {@code command.N}. It runs if those before it succeed. */
  FlowJob then(String command);

  /** Like {@link #then(String)}, with exactly these arguments. */
  FlowJob then(List<String> arguments);

  /** After a failure, waits and tries again, up to this many more times. */
  FlowJob retries(int retries, Duration backoff);

  /** Sets {@code user.to.proxy}, the user whom the job acts for. */
  default FlowJob asUser(String user) {
    return property(JobTypes.PROXY_USER, user);
  }

  /**
   * Runs only if a Flow 2.0 condition holds, as in {@code one_failed} or {@code ${count:rows} > 0}.
   * Otherwise Azkaban cancels the job.
   */
  FlowJob when(String condition);
}
