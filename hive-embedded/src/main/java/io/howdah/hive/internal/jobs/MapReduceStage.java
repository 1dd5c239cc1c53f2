package io.howdah.hive.internal.jobs;

import io.howdah.hive.internal.EmbeddedState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.mr.HadoopJobExecHelper;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.RunningJob;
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
    } else {
      // The tasks inherit the session's class loader, and Hadoop would link each jar into the
      // working directory.
      job.unset(JARS);
    }
    JobSettings.trim(job, shipper.isEmpty());
    jobExecHelper = new Watch(state);
    int code = super.execute();
    if (code != 0 && shipper.isPresent()) {
      state
          .execution()
          .addEvidence(Objects.toString(getDiagnosticsMessage(), "") + "\n" + failureInfo());
    }
    return code;
  }

  private String failureInfo() {
    try {
      return running == null ? "" : running.getFailureInfo();
    } catch (IOException e) {
      return "";
    }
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
    public void jobInfo(RunningJob submitted) {
      running = submitted;
      String url = state.shipper().isPresent() ? submitted.getTrackingURL() : null;
      state.execution().jobKnownAs(submitted.getID().toString(), url);
      super.jobInfo(submitted);
    }
  }
}
