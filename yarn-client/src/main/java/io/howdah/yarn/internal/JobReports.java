package io.howdah.yarn.internal;

import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.internal.Mutex;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.v2.api.HSClientProtocol;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocol;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetCountersRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetJobReportRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetTaskAttemptCompletionEventsRequest;
import org.apache.hadoop.mapreduce.v2.api.protocolrecords.GetTaskAttemptReportRequest;
import org.apache.hadoop.mapreduce.v2.api.records.JobReport;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptCompletionEvent;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptCompletionEventStatus;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptReport;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JobHistoryUtils;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.hadoop.yarn.util.Records;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * MapReduce's own knowledge of a job: from its master while it runs, then from the history server,
 * and without one from the history file that the master left in HDFS. Thread-safe.
 */
final class JobReports implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobReports.class);
  private static final int MAX_ATTEMPTS = 100_000;
  private static final int MAX_FAILURES = 8;

  private final Hadoop hadoop;
  private final Mutex connecting = new Mutex();
  private @Nullable MRClientProtocol historyServer;

  /** A task attempt that has ended. The node is the address of its NodeManager's web server. */
  record Attempt(String container, String node, String error) {}

  JobReports(Hadoop hadoop) {
    this.hadoop = hadoop;
  }

  Counters whileRunning(JobID job, ApplicationReport application) {
    return hadoop.call(
        "ask the master of " + job + " for its counters",
        () -> {
          MRClientProtocol master = master(application);
          try {
            return counters(master, job);
          } finally {
            RPC.stopProxy(master);
          }
        });
  }

  /** A master has no keytab. On a secured cluster it knows the token that YARN gives the owner. */
  private MRClientProtocol master(ApplicationReport application) {
    InetSocketAddress address =
        NetUtils.createSocketAddrForHost(application.getHost(), application.getRpcPort());
    UserGroupInformation caller = UserGroupInformation.createRemoteUser(hadoop.identity().name());
    Optional.ofNullable(application.getClientToAMToken())
        .ifPresent(token -> caller.addToken(ConverterUtils.convertFromYarn(token, address)));
    Configuration conf = hadoop.newConfiguration();
    return caller.doAs(
        (PrivilegedAction<MRClientProtocol>) () -> connect(MRClientProtocol.class, address, conf));
  }

  Counters afterTheEnd(JobID job, String owner) {
    return fromHistory(
        job,
        owner,
        server -> counters(server, job),
        history -> {
          Counters total = history.getTotalCounters();
          if (total != null) {
            return total;
          }
          // A job that did not succeed records only its tasks' counters.
          Counters sum = new Counters();
          history.getAllTasks().values().stream()
              .map(JobHistoryParser.TaskInfo::getCounters)
              .filter(Objects::nonNull)
              .forEach(sum::incrAllCounters);
          return sum;
        });
  }

  /** The attempts of a job that has ended: all of them, or the last few that failed. */
  List<Attempt> attempts(JobID job, String owner, boolean failedOnly) {
    return fromHistory(
        job,
        owner,
        server -> attempts(server, job, failedOnly),
        history ->
            history.getAllTasks().values().stream()
                .flatMap(task -> task.getAllTaskAttempts().values().stream())
                .filter(attempt -> !failedOnly || "FAILED".equals(attempt.getTaskStatus()))
                .map(
                    attempt ->
                        new Attempt(
                            String.valueOf(attempt.getContainerId()),
                            attempt.getTrackerName() + ":" + attempt.getHttpPort(),
                            attempt.getError()))
                .toList());
  }

  /** The history server's report of a job that YARN has forgotten. Empty if there is none. */
  Optional<JobReport> remembered(JobID job) {
    try {
      return Optional.ofNullable(
          hadoop.call("ask the history server about " + job, () -> report(job)));
    } catch (UnreachableException e) {
      if (isHistoryServerNamed()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Only a server that was named is known to exist, and so to be able to come back. */
  boolean isHistoryServerNamed() {
    return Keys.YARN_HISTORY.find(hadoop.config()).isPresent()
        || Configurations.isChosen(hadoop.newConfiguration(), JHAdminConfig.MR_HISTORY_ADDRESS);
  }

  private @Nullable JobReport report(JobID job) throws IOException {
    GetJobReportRequest request = Records.newRecord(GetJobReportRequest.class);
    request.setJobId(TypeConverter.toYarn(job));
    try {
      return historyServer().getJobReport(request).getJobReport();
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).contains("Unknown Job")) {
        return null;
      }
      throw e;
    }
  }

  MRClientProtocol historyServer() {
    return connecting.call(this::connectOnce);
  }

  private MRClientProtocol connectOnce() {
    if (historyServer == null) {
      historyServer =
          hadoop.call(
              "connect to the history server",
              () -> {
                Configuration conf = hadoop.newConfiguration();
                // With site files that do not name it, the default is 0.0.0.0; it usually runs
                // beside the ResourceManager.
                String address =
                    conf.getTrimmed(JHAdminConfig.MR_HISTORY_ADDRESS)
                        .replace("0.0.0.0", firstResourceManager(conf));
                return connect(HSClientProtocol.class, NetUtils.createSocketAddr(address), conf);
              });
    }
    return historyServer;
  }

  private static MRClientProtocol connect(
      Class<? extends MRClientProtocol> protocol, InetSocketAddress address, Configuration conf) {
    return (MRClientProtocol) YarnRPC.create(conf).getProxy(protocol, address, conf);
  }

  private static String firstResourceManager(Configuration conf) {
    YarnConfiguration yarn = new YarnConfiguration(conf);
    HAUtil.getRMHAIds(conf).stream()
        .findFirst()
        .ifPresent(id -> yarn.set(YarnConfiguration.RM_HA_ID, id.strip()));
    return yarn.getSocketAddr(
            YarnConfiguration.RM_ADDRESS,
            YarnConfiguration.DEFAULT_RM_ADDRESS,
            YarnConfiguration.DEFAULT_RM_PORT)
        .getHostString();
  }

  private interface Query<T> {
    T ask(MRClientProtocol server) throws IOException;
  }

  private <T> T fromHistory(
      JobID job, String owner, Query<T> query, Function<JobHistoryParser.JobInfo, T> fromFile) {
    try {
      return hadoop.call("ask the history server about " + job, () -> query.ask(historyServer()));
    } catch (HowdahException e) {
      LOG.debug("Reading the history file of {} instead", job, e);
      return hadoop.call(
          "read the history of " + job,
          () -> {
            Configuration conf = hadoop.newConfiguration();
            Path pattern =
                new Path(
                    JobHistoryUtils.getConfiguredHistoryIntermediateDoneDirPrefix(conf)
                        + "/"
                        + owner,
                    job + "-*.jhist");
            FileStatus[] found = pattern.getFileSystem(conf).globStatus(pattern);
            if (found == null || found.length == 0) {
              throw e;
            }
            try (var in = pattern.getFileSystem(conf).open(found[0].getPath())) {
              return fromFile.apply(new JobHistoryParser(in).parse());
            }
          });
    }
  }

  private static Counters counters(MRClientProtocol server, JobID job) throws IOException {
    GetCountersRequest request = Records.newRecord(GetCountersRequest.class);
    request.setJobId(TypeConverter.toYarn(job));
    return Objects.requireNonNullElseGet(
        TypeConverter.fromYarn(server.getCounters(request).getCounters()), Counters::new);
  }

  private static List<Attempt> attempts(MRClientProtocol server, JobID job, boolean failedOnly)
      throws IOException {
    GetTaskAttemptCompletionEventsRequest request =
        Records.newRecord(GetTaskAttemptCompletionEventsRequest.class);
    request.setJobId(TypeConverter.toYarn(job));
    request.setMaxEvents(MAX_ATTEMPTS);
    List<TaskAttemptCompletionEvent> events =
        new ArrayList<>(server.getTaskAttemptCompletionEvents(request).getCompletionEventList());
    if (failedOnly) {
      events.removeIf(
          event ->
              event.getStatus() != TaskAttemptCompletionEventStatus.FAILED
                  && event.getStatus() != TaskAttemptCompletionEventStatus.TIPFAILED);
      Collections.reverse(events);
    }
    List<Attempt> attempts = new ArrayList<>();
    for (TaskAttemptCompletionEvent event :
        events.subList(0, failedOnly ? Math.min(MAX_FAILURES, events.size()) : events.size())) {
      GetTaskAttemptReportRequest one = Records.newRecord(GetTaskAttemptReportRequest.class);
      one.setTaskAttemptId(event.getAttemptId());
      TaskAttemptReport report = server.getTaskAttemptReport(one).getTaskAttemptReport();
      attempts.add(
          new Attempt(
              String.valueOf(report.getContainerId()),
              report.getNodeManagerHost() + ":" + report.getNodeManagerHttpPort(),
              Objects.toString(report.getDiagnosticInfo(), "")));
    }
    return attempts;
  }

  @Override
  public void close() {
    connecting.run(
        () -> {
          if (historyServer != null) {
            RPC.stopProxy(historyServer);
            historyServer = null;
          }
        });
  }
}
