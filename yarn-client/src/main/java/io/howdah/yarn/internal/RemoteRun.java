package io.howdah.yarn.internal;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.ProgressListener;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.internal.Threads;
import io.howdah.internal.run.BaseRun;
import io.howdah.internal.run.LogTail;
import io.howdah.yarn.YarnRun;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.v2.api.records.JobReport;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job on YARN. Its outcome comes from the ResourceManager, so no other server can turn it into an
 * error.
 */
final class RemoteRun extends BaseRun implements YarnRun {
  private static final Logger LOG = LoggerFactory.getLogger(YarnRun.class);
  private static final Duration LONG_QUEUED = Duration.ofSeconds(30);

  private final Session session;
  private final RunId id;
  private final List<String> uploaded;
  private final long created = System.nanoTime();
  private volatile String owner;
  private boolean warned;

  RemoteRun(Session session, RunId id, List<String> uploaded) {
    super(id.toString(), session.poller());
    this.session = session;
    this.id = id;
    this.uploaded = uploaded;
    this.owner = session.hadoop().identity().name();
  }

  @Override
  protected RunStatus fetch() {
    RunStatus status =
        session
            .resourceManager
            .report(id.application())
            .map(this::fromYarn)
            .orElseGet(this::fromHistory);
    if (status.state() == RunState.QUEUED
        && !warned
        && Threads.since(created).compareTo(LONG_QUEUED) > 0) {
      warned = true;
      LOG.warn("{} has not started yet: {}", status.title(), whyUnfinished(status));
    }
    return status;
  }

  private RunStatus fromYarn(ApplicationReport report) {
    owner = report.getUser();
    String message = Objects.toString(report.getDiagnostics(), "");
    RunState state =
        ResourceManagerLink.hasEnded(report)
            ? endState(
                report.getYarnApplicationState() == YarnApplicationState.FINISHED
                    ? report.getFinalApplicationStatus().name()
                    : report.getYarnApplicationState().name(),
                message)
            : report.getYarnApplicationState() == YarnApplicationState.RUNNING
                ? RunState.RUNNING
                : RunState.QUEUED;
    Optional<String> swap =
        Optional.ofNullable(id.swap())
            .or(
                () ->
                    report.getApplicationTags().stream()
                        .filter(tag -> tag.startsWith(OutputSwap.TAG))
                        .map(tag -> tag.substring(OutputSwap.TAG.length()))
                        .findFirst());
    return settle(JobSpec.labelOf(report.getName()), state, message, swap)
        .systemState(report.getYarnApplicationState().name())
        .progress(report.getProgress())
        .trackingUrl(
            url(
                ResourceManagerLink.hasEnded(report) ? report.getOriginalTrackingUrl() : null,
                report.getTrackingUrl()))
        .build();
  }

  private RunStatus fromHistory() {
    Optional<JobReport> history = session.reports.remembered(id.job());
    Optional<String> swap = Optional.ofNullable(id.swap());
    if (history.isEmpty()) {
      return settle("Job", RunState.UNKNOWN, "Neither YARN nor the history server knows it.", swap)
          .build();
    }
    JobReport report = history.get();
    owner = report.getUser();
    String message = Objects.toString(report.getDiagnostics(), "");
    return settle(
            JobSpec.labelOf(report.getJobName()),
            endState(report.getJobState().name(), message),
            message,
            swap)
        .systemState(report.getJobState().name())
        .build();
  }

  /** Success is reported only once the output is in place. */
  private RunStatus.Builder settle(
      String label, RunState state, String message, Optional<String> swap) {
    OutputSwaps.Outcome outcome =
        swap.filter(token -> state.isFinal())
            .map(token -> session.swaps.settle(token, state, message))
            .orElseGet(() -> new OutputSwaps.Outcome(state, message));
    return RunStatus.builder(label, outcome.state())
        .systemId(id.job().toString())
        .message(outcome.message());
  }

  /** A master kills its own job when a task can never fit in a container. Nobody cancelled that. */
  private static RunState endState(String word, String message) {
    return switch (word) {
      case "SUCCEEDED" -> RunState.SUCCEEDED;
      case "KILLED" ->
          message.contains("container capability") || message.contains("ContainerCapability")
              ? RunState.FAILED
              : RunState.CANCELLED;
      default -> RunState.FAILED;
    };
  }

  private static @Nullable String url(@Nullable String direct, @Nullable String proxied) {
    return Stream.of(direct, proxied)
        .filter(url -> url != null && url.startsWith("http"))
        .findFirst()
        .orElse(null);
  }

  @Override
  protected Diagnosis diagnose(RunStatus status) {
    return JobDiagnoses.of(
        status,
        () ->
            session.reports.attempts(id.job(), owner, true).stream()
                .map(JobReports.Attempt::error)
                .collect(Collectors.joining("\n")),
        new ContainerLogs(session, id));
  }

  @Override
  protected String whyUnfinished(RunStatus status) {
    return status.state() == RunState.QUEUED
        ? JobDiagnoses.waiting(status).toString()
        : status.message();
  }

  @Override
  protected void kill() {
    session.resourceManager.call(
        "kill " + id.job(),
        yarn -> {
          yarn.killApplication(id.application());
          return id;
        });
  }

  @Override
  protected LogTail tail() {
    return new ContainerLogs(session, id);
  }

  @Override
  protected Duration tailInterval() {
    return Duration.ofMillis(500);
  }

  @Override
  public Stream<String> logs() {
    return new ContainerLogs(session, id).lines(status().state().isFinal());
  }

  @Override
  public Counters counters() {
    Optional<ApplicationReport> running =
        session
            .resourceManager
            .report(id.application())
            .filter(report -> !ResourceManagerLink.hasEnded(report));
    if (running.isPresent()) {
      try {
        return running.get().getYarnApplicationState() == YarnApplicationState.RUNNING
            ? session.reports.whileRunning(id.job(), running.get())
            : new Counters();
      } catch (HowdahException e) {
        if (session.resourceManager.mayBeRunning(id.application())) {
          throw e;
        }
      }
    }
    return session.reports.afterTheEnd(id.job(), owner);
  }

  @Override
  public List<String> uploaded() {
    return uploaded;
  }

  @Override
  public YarnRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }
}
