package io.howdah.azkaban.internal.client;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.HowdahException;
import io.howdah.OutcomeUnknownException;
import io.howdah.ProgressListener;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.UnreachableException;
import io.howdah.azkaban.AzkabanRun;
import io.howdah.azkaban.FlowOptions;
import io.howdah.azkaban.JobState;
import io.howdah.azkaban.JobStatus;
import io.howdah.azkaban.internal.run.BaseFlowRun;
import io.howdah.azkaban.internal.run.FlowOutcomes;
import io.howdah.azkaban.internal.run.JobSnapshot;
import io.howdah.azkaban.internal.run.PagedLog;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link AzkabanRun}. */
final class ServerRun extends BaseFlowRun implements AzkabanRun {
  /** Stands for the flow's own log among those of the jobs, none of which may have this name. */
  private static final String FLOW_LOG = "ROOT";

  private final Executions executions;
  private final History history;
  private volatile RunId id;
  private final boolean trusted;

  /** The last report. Later ones must be of the same execution. */
  private volatile @Nullable Execution seen;

  /** An id is trusted if its number has just been seen to go with its mark. */
  ServerRun(RunId id, boolean trusted, Executions executions) {
    super(id.toString(), executions.poller);
    this.id = id;
    this.trusted = trusted;
    this.executions = executions;
    this.history = executions.history;
  }

  @Override
  protected RunStatus fetch() {
    return look()
        .map(
            execution ->
                FlowOutcomes.status(id.flow(), execution.state(), execution::jobs)
                    .systemId(Integer.toString(execution.number()))
                    .progress(execution.progress())
                    .trackingUrl(
                        executions.session.url(
                            History.EXECUTOR, Map.of("execid", execution.number()))))
        .orElseGet(
            () ->
                RunStatus.builder("Flow \"" + id.flow() + "\"", RunState.UNKNOWN)
                    .message("The server has no such execution."))
        .build();
  }

  private Optional<Execution> look() {
    Execution before = seen;
    if (before != null && before.state().isFinal()) {
      return Optional.of(before);
    }
    if (id.number() == 0) {
      Optional<RunId> found = history.find(id, 0);
      if (found.isEmpty()) {
        return Optional.empty();
      }
      id = found.get();
    }
    Optional<Execution> now = history.fetch(id).filter(execution -> isOurs(execution, before));
    now.ifPresent(execution -> seen = execution);
    return now;
  }

  private boolean isOurs(Execution execution, @Nullable Execution before) {
    if (before != null) {
      return before.submitted() == execution.submitted();
    }
    if (!execution.project().equalsIgnoreCase(id.project())
        || !execution.flow().equals(id.flow())) {
      return false;
    }
    if (!id.hasToken()) {
      return RunId.of(execution).mark().equals(id.mark());
    }
    try {
      return trusted || history.token(execution.number()).equals(id.mark());
    } catch (Refusal e) {
      // The server hides an execution's parameters once an upload has removed its flow.
      if (e.says("Error loading flow")) {
        return true;
      }
      throw e;
    }
  }

  private Execution execution() {
    return look()
        .orElseThrow(
            () ->
                new OutcomeUnknownException(
                    id(), "The server has no execution " + id() + ".", null));
  }

  @Override
  public List<JobStatus> jobs() {
    return execution().jobs();
  }

  @Override
  protected void kill() {
    try {
      control("cancel", "cancelFlow");
    } catch (Refusal e) {
      if (!execution().state().isFinal()) {
        throw e;
      }
    }
  }

  @Override
  public void pause() {
    control("pause", "pauseFlow");
  }

  @Override
  public void resume() {
    control("resume", "resumeFlow");
  }

  private void control(String verb, String ajax) {
    int number = execution().number();
    // A failure to resume is reported under a key of its own.
    String failure = history.call(verb, ajax, number, Map.of()).getString("resume");
    if (failure != null) {
      throw Refusal.of(verb + " execution " + number, failure);
    }
    changed();
  }

  @Override
  public AzkabanRun retryFailed() {
    Execution execution = execution();
    if (execution.state().isSuccess()
        || (!execution.state().isFinal()
            && execution.jobs().stream().noneMatch(job -> job.state() == JobState.FAILED))) {
      throw new HowdahException("Execution " + execution.number() + " has no failed job to retry.");
    }
    if (!execution.state().isFinal()) {
      control("retry the failed jobs of", "retryFailedJobs");
      return this;
    }
    JSONObject before = history.options(execution.number());
    FlowOptions.Builder options =
        FlowOptions.builder()
            .parameters(Json.texts(before, "flowParam"))
            .failureAction(OptionFields.failureAction(before.getString("failureAction")));
    if ("ignore".equals(before.getString("concurrentOptions"))) {
      options.concurrent();
    }
    execution.jobs().stream()
        .filter(job -> job.state().isSuccess())
        .forEach(job -> options.disable(job.name()));
    return executions.submit(id.project(), id.flow(), options.build());
  }

  @Override
  protected Duration tailInterval() {
    return Duration.ofMillis(500);
  }

  @Override
  protected List<Source> sources() {
    Execution execution = execution();
    List<Source> sources = new ArrayList<>();
    if (execution.jobs().stream().anyMatch(job -> job.attempts() > 0)
        || execution.state().isFinal()) {
      sources.add(
          new Source(
              FLOW_LOG,
              0,
              !execution.state().isFinal(),
              offset -> page("fetchExecFlowLogs", Map.of(), offset)));
    }
    for (JobStatus job : execution.jobs()) {
      for (int attempt = 0; attempt < job.attempts() && JobSnapshot.isJob(job); attempt++) {
        Map<String, Object> which = Map.of("jobId", job.name(), "attempt", attempt);
        boolean growing = attempt == job.attempts() - 1 && !job.state().isFinal();
        sources.add(
            new Source(
                job.name(), attempt, growing, offset -> page("fetchExecJobLogs", which, offset)));
      }
    }
    return sources;
  }

  /** For a moment after a flow ends, its logs are on their way to the database and calls fail. */
  private PagedLog.Page page(String ajax, Map<String, Object> which, long offset) {
    Map<String, Object> query = new HashMap<>(which);
    query.putAll(Map.of("offset", offset, "length", PagedLog.PAGE));
    long start = System.nanoTime();
    while (true) {
      try {
        JSONObject reply = history.call("read a log of", ajax, id.number(), query);
        return new PagedLog.Page(
            StringEscapeUtils.unescapeHtml4(Objects.toString(reply.getString("data"), "")),
            reply.getLongValue("offset") + reply.getLongValue("length"));
      } catch (UnreachableException | Refusal e) {
        boolean passing = !(e instanceof Refusal refusal) || refusal.says(History.NO_EXECUTION);
        if (!passing || Threads.since(start).compareTo(executions.patience) >= 0) {
          throw e;
        }
        Threads.sleep(Executions.PAUSE);
      }
    }
  }

  @Override
  public AzkabanRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }
}
