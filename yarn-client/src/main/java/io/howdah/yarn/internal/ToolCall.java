package io.howdah.yarn.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.Run;
import io.howdah.RunState;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/** Runs an unchanged {@link Tool}, and explains its failure by that of its job. */
public final class ToolCall {
  /** The jobs that the tool on this thread, or on a thread that it started, has submitted. */
  private static final ThreadLocal<@Nullable List<RunId>> SUBMITTED =
      new InheritableThreadLocal<>();

  private final Session session;

  public ToolCall(Session session) {
    this.session = session;
  }

  static void note(RunId job) {
    Optional.ofNullable(SUBMITTED.get()).ifPresent(jobs -> jobs.add(job));
  }

  public void run(Tool tool, String... args) {
    String name = tool.getClass().getSimpleName();
    Configuration conf = session.newConfiguration();
    if (tool.getConf() != null) {
      requireNonNull(JobSpec.of(new JobConf(tool.getConf()), new Credentials(), false).plain())
          .settings()
          .forEach(conf::set);
    }
    JobClasses.makeVisible(tool.getClass(), conf);
    List<RunId> jobs = new CopyOnWriteArrayList<>();
    // GenericOptionsParser replaces the thread's loader for -libjars, and leaves it so.
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    SUBMITTED.set(jobs);
    try {
      int code = session.hadoop().call("run " + name, () -> ToolRunner.run(conf, tool, args));
      if (code != 0) {
        throw new HowdahException(
            name
                + " returned "
                + code
                + ". A tool gives its reason on standard error or in its log; check its arguments.");
      }
    } catch (HowdahException e) {
      jobs.stream()
          .map(job -> new RemoteRun(session, job, List.of()))
          .filter(
              run -> EnumSet.of(RunState.FAILED, RunState.CANCELLED).contains(run.status().state()))
          .findFirst()
          .ifPresent(Run::await);
      throw e;
    } finally {
      SUBMITTED.remove();
      Thread.currentThread().setContextClassLoader(callers);
    }
  }
}
