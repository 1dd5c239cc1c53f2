package io.howdah.hive.internal.jobs;

import io.howdah.hive.internal.EmbeddedState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.mr.HadoopJobExecHelper;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.lockmgr.LockException;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** A MapReduce job of a query, which brings what it needs and says why it failed. */
public final class MapReduceStage extends MapRedTask {
  private static final long serialVersionUID = 1L;
  private static final String JARS = "tmpjars";

  private transient @Nullable RunningJob running;

  @Override
  public int execute() {
    return EmbeddedState.current()
        .map(state -> Stages.run(state, this, () -> execute(state)))
        .orElseGet(super::execute);
  }

  private int execute(EmbeddedState state) {
    // It names hive-exec, whose 70 MB would be copied for every job.
    job.unset(MRJobConfig.JAR);
    Optional<Shipper> shipper = state.shipper();
    if (shipper.isPresent()) {
      List<String> jars = new ArrayList<>(shipper.get().forMapReduce(queryPlan, state));
      jars.addAll(job.getTrimmedStringCollection(JARS));
      job.set(JARS, String.join(",", jars));
      // With the wildcard, Hadoop localizes only the jars that it copied itself.
      job.setBoolean(Job.USE_WILDCARD_FOR_LIBJARS, false);
    } else {
      // The tasks inherit the session's class loader, and Hadoop would link each jar into the
      // working directory.
      job.unset(JARS);
    }
    JobSettings.trim(job, shipper.isEmpty());
    jobExecHelper = new Watch(state);
    return super.execute();
  }

  /** Hive calls this after each look at the job. */
  @Override
  public boolean checkFatalErrors(Counters counters, StringBuilder message) {
    RunningJob job = running;
    if (job != null) {
      try {
        float done =
            hasReduce() ? (job.mapProgress() + job.reduceProgress()) / 2 : job.mapProgress();
        EmbeddedState.current().ifPresent(state -> state.execution().jobProgress(done));
      } catch (IOException e) {
        LOG.debug("The job's progress is not known", e);
      }
    }
    return super.checkFatalErrors(counters, message);
  }

  /** The one place where Hive shows the job that it has submitted. */
  private final class Watch extends HadoopJobExecHelper {
    private final EmbeddedState state;

    Watch(EmbeddedState state) {
      super(
          MapReduceStage.this.job,
          MapReduceStage.this.console,
          MapReduceStage.this,
          MapReduceStage.this);
      this.state = state;
    }

    @Override
    public int progress(RunningJob submitted, JobClient client, Context query)
        throws IOException, LockException {
      running = submitted;
      String url = state.shipper().isPresent() ? submitted.getTrackingURL() : null;
      state.execution().jobKnownAs(submitted.getID().toString(), url);
      int code = super.progress(submitted, client, query);
      if (code != 0 && state.shipper().isPresent()) {
        try {
          state.execution().addEvidence(diagnostics(submitted));
        } catch (IOException e) {
          LOG.warn("The diagnostics of {} could not be fetched", submitted.getID(), e);
        }
      }
      return code;
    }

    /** What the last failed attempt threw, and what YARN says of the job. */
    private String diagnostics(RunningJob failed) throws IOException {
      TaskCompletionEvent last = null;
      TaskCompletionEvent[] page = failed.getTaskCompletionEvents(0);
      for (int seen = page.length; page.length > 0; seen += page.length) {
        for (TaskCompletionEvent event : page) {
          if (event.getTaskStatus().name().endsWith("FAILED")) {
            last = event;
          }
        }
        page = failed.getTaskCompletionEvents(seen);
      }
      String task =
          last == null ? "" : String.join("\n", failed.getTaskDiagnostics(last.getTaskAttemptId()));
      return task + "\n" + failed.getFailureInfo();
    }
  }
}
