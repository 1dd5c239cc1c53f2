package io.howdah.yarn.internal;

import io.howdah.OutcomeUnknownException;
import io.howdah.hadoop.internal.ContainerSetup;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import io.howdah.internal.pack.ClassFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.ClientCache;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocol;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;

/**
 * Hadoop's {@link YARNRunner}, with shipping and tuning added at the two points where {@code
 * JobSubmitter} calls it, and with answers that do not depend on a history server.
 */
final class ShippingRunner extends YARNRunner {
  private final Session session;
  private final Configuration conf;
  private final Submission submission;
  private List<ClassFile> jobClasses = List.of();

  private ShippingRunner(Session session, Configuration conf, ResourceMgrDelegate delegate) {
    super(
        conf,
        delegate,
        new ClientCache(conf, delegate) {
          @Override
          protected MRClientProtocol instantiateHistoryProxy() {
            return session.reports.historyServer();
          }
        });
    this.session = session;
    this.conf = conf;
    this.submission = Submission.current(session);
  }

  /** The configuration is the job's own, so what is set on it here takes effect. */
  static ShippingRunner create(Session session, Configuration conf) {
    return new ShippingRunner(session, conf, session.resourceManager.delegate(conf));
  }

  /** Called after the output has been checked, and before Hadoop uploads anything. */
  @Override
  public JobID getNewJobID() throws IOException, InterruptedException {
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Problems problems = new Problems(JobSpec.labelOf(conf.get(MRJobConfig.JOB_NAME, "")));
    problems.addIf(
        !user.equals(session.hadoop().identity().name()),
        "it was created as "
            + user
            + ", but the client is "
            + session.hadoop().identity().name()
            + ". Create it with yarn.newJob, or inside yarn.call.");
    JobClasses.check(conf, problems);
    problems.throwIfAny();

    JobID job = super.getNewJobID();
    Shipper.Shipped shipped = session.shipper.ship(job, conf, submission.spec());
    jobClasses = shipped.jobClasses();
    submission.uploaded(shipped.uploaded());
    session.sweepIfDue();
    return job;
  }

  /** Called once the splits are known. */
  @Override
  public JobStatus submitJob(JobID job, String folder, Credentials credentials) throws IOException {
    Path jobFolder = new Path(folder);
    FileSystem files = jobFolder.getFileSystem(conf);
    if (Keys.YARN_TUNING.isOn(session.hadoop().config())) {
      SmallJobs.tune(conf, SmallJobs.inputBytes(job, conf, files, jobFolder), jobClasses);
    }
    ContainerSetup.apply(conf, List.of());
    JobXml.rewrite(conf, credentials, files, jobFolder);
    ApplicationSubmissionContext context =
        createApplicationSubmissionContext(conf, folder, credentials);
    try {
      submission.once(
          job, jobFolder, () -> session.resourceManager.submit(context, submission.idOf(job)));
    } catch (OutcomeUnknownException e) {
      // If we threw, JobSubmitter would delete the files of a job that may be starting.
      submission.unsettled(e);
    }
    ToolCall.note(submission.idOf(job));

    return new JobStatus(
        job,
        0,
        0,
        0,
        0,
        JobStatus.State.PREP,
        org.apache.hadoop.mapreduce.JobPriority.DEFAULT,
        session.hadoop().identity().name(),
        conf.get(MRJobConfig.JOB_NAME),
        folder + "/" + MRJobConfig.JOB_CONF_FILE,
        "");
  }

  /** Stock Hadoop asks only the history server about a finished job, and throws if that is down. */
  @Override
  public JobStatus getJobStatus(JobID job) throws IOException, InterruptedException {
    try {
      return super.getJobStatus(job);
    } catch (IOException e) {
      ApplicationReport report =
          session.resourceManager.report(TypeConverter.toYarn(job).getAppId()).orElseThrow(() -> e);
      return TypeConverter.fromYarn(report, "");
    }
  }

  @Override
  public Counters getJobCounters(JobID job) {
    return new RemoteRun(session, new RunId(job, null), List.of()).counters();
  }

  @Override
  public TaskCompletionEvent[] getTaskCompletionEvents(JobID job, int from, int count)
      throws InterruptedException {
    try {
      return super.getTaskCompletionEvents(job, from, count);
    } catch (IOException noHistoryServer) {
      return TaskCompletionEvent.EMPTY_ARRAY;
    }
  }
}
