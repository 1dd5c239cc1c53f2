package io.howdah.yarn.internal;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** JVM options for containers that live for seconds. None of them changes what the code does. */
final class QuickJvm {
  /** What a task in the master's JVM calls to ask whether it may commit. */
  private static final List<String> COMMIT_QUESTION =
      List.of(
          "org.apache.hadoop.mapred.TaskAttemptListenerImpl::canCommit",
          "org.apache.hadoop.mapreduce.v2.app.job.impl.JobImpl::getTask",
          "org.apache.hadoop.mapreduce.v2.app.job.impl.TaskImpl::canCommit");

  private QuickJvm() {}

  /** For every container, but for what the user or the site has decided. */
  static String forAll(Configuration conf) {
    String theirs =
        conf.getValByRegex("^(mapreduce|mapred|yarn\\.app)\\..*(java\\.opts|command-opts)$")
            .values()
            .toString();
    List<String> options = new ArrayList<>();
    if (!theirs.contains("Tiered")) {
      // The optimizing compiler would not pay for itself.
      options.add("-XX:TieredStopAtLevel=1");
    }
    // A JVM refuses to start with two collectors.
    if (!theirs.matches("(?s).*-XX:\\+Use\\w*GC\\b.*")) {
      options.add("-XX:+UseSerialGC");
    }
    // Below this, loading Hadoop's classes sets off two full collections.
    options.add("-XX:MetaspaceSize=96m");
    return String.join(" ", options);
  }

  /** For the master, which spends a third of its life on starting its web application. */
  static String forMaster(boolean runsTasks) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Dguice_include_stack_traces=OFF",
                "-Dcom.sun.xml.bind.v2.runtime.JAXBContextImpl.fastBoot=true",
                "-Dcom.sun.xml.bind.v2.bytecode.ClassTailor.noOptimize=true"));
    if (runsTasks) {
      // Task.done says that it wants to commit, asks at once whether it may, and on a no sleeps for
      // a second. With no RPC in between, the question mostly overtakes the master's event queue.
      // Compiling the question at its first call holds it back for the few milliseconds needed.
      options.add("-XX:CompileCommand=quiet");
      for (String method : COMMIT_QUESTION) {
        options.add("-XX:CompileCommand=CompileThresholdScaling," + method + ",0.0001");
        options.add("-XX:CompileCommand=BackgroundCompilation," + method + ",false");
      }
    }
    return String.join(" ", options);
  }
}
