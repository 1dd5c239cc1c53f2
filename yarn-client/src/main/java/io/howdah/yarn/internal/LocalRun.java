package io.howdah.yarn.internal;

import io.howdah.Diagnosis;
import io.howdah.ProgressListener;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.internal.run.BaseRun;
import io.howdah.internal.run.LogTail;
import io.howdah.yarn.YarnRun;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.jspecify.annotations.Nullable;

/**
 * A job in Hadoop's LocalJobRunner. Its tasks log through the caller's slf4j, so it has no logs of
 * its own.
 */
final class LocalRun extends BaseRun implements YarnRun {
  private final Session session;
  private final Job job;
  private final LocalTasks tasks;
  private final @Nullable OutputSwap swap;

  LocalRun(Session session, Job job, LocalTasks tasks, @Nullable OutputSwap swap) {
    super(job.getJobID().toString(), session.poller());
    this.session = session;
    this.job = job;
    this.tasks = tasks;
    this.swap = swap;
  }

  @Override
  protected RunStatus fetch() {
    JobStatus status = session.hadoop().call("ask about " + id(), job::getStatus);
    RunState state =
        switch (status.getState()) {
          case PREP -> RunState.QUEUED;
          case RUNNING -> RunState.RUNNING;
          case SUCCEEDED -> RunState.SUCCEEDED;
          case FAILED -> RunState.FAILED;
          case KILLED -> RunState.CANCELLED;
        };
    OutputSwaps.Outcome outcome =
        swap != null && state.isFinal()
            ? session.swaps.settle(swap.token(), state, "")
            : new OutputSwaps.Outcome(state, "");
    if (state.isFinal()) {
      tasks.close();
    }
    return RunStatus.builder(JobSpec.labelOf(job.getJobName()), outcome.state())
        .systemId(id())
        .systemState(status.getState().name())
        .progress(
            job.getNumReduceTasks() == 0
                ? status.getMapProgress()
                : (status.getMapProgress() + status.getReduceProgress()) / 2)
        .message(outcome.message())
        .build();
  }

  @Override
  protected Diagnosis diagnose(RunStatus status) {
    if (status.state() == RunState.CANCELLED) {
      return JobDiagnoses.cancelled(status);
    }
    StringWriter trace = new StringWriter().append(status.message());
    tasks.failure().ifPresent(failure -> failure.printStackTrace(new PrintWriter(trace)));
    return JobDiagnoses.explain(
        trace.toString(),
        "The logger org.apache.hadoop.mapred.LocalJobRunner has the exception, as a warning.",
        "your application's log");
  }

  @Override
  protected @Nullable Throwable failure() {
    return tasks.failure().orElse(null);
  }

  @Override
  protected void kill() {
    session
        .hadoop()
        .call(
            "kill " + id(),
            () -> {
              job.killJob();
              return job;
            });
    tasks.close();
  }

  /** For a client that closes. An interrupt after the end would reach Hadoop's clean-up instead. */
  void stop() {
    if (!session.hadoop().call("ask about " + id(), job::isComplete)) {
      kill();
    }
    tasks.close();
  }

  @Override
  protected LogTail tail() {
    return (line, ended) -> {};
  }

  @Override
  public Counters counters() {
    return session.hadoop().call("read the counters of " + id(), job::getCounters);
  }

  @Override
  public List<String> uploaded() {
    return List.of();
  }

  @Override
  public YarnRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }
}
