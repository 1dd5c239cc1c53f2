package io.howdah.azkaban.internal.local;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.FailureAction;
import io.howdah.azkaban.JobState;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/**
 * Decides, by Azkaban's rules, which step of one run starts when and how each ends. Thread-safe.
 */
final class Scheduler {
  private final Plan plan;
  private final Attempts attempts;
  private final Runnable onChange;
  private final ExecutorService pool;
  private final Deque<Step> due = new ArrayDeque<>();
  private final List<Step> order = new ArrayList<>();
  private final Set<Step> running = new HashSet<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private boolean failed;
  private boolean killed;
  private int finished;

  Scheduler(Plan plan, Attempts attempts, Runnable onChange) {
    this.plan = plan;
    this.attempts = attempts;
    this.onChange = onChange;
    pool = Threads.pool("flow", plan.settings.parallelism());
  }

  synchronized void start() {
    plan.steps.stream()
        .filter(step -> plan.options.disabled().contains(step.path))
        .forEach(step -> step.state = JobState.DISABLED);
    begin(plan.top);
    advance();
  }

  synchronized void kill() {
    if (!killed && !plan.top.state.isFinal()) {
      killed = true;
      plan.top.state = JobState.KILLING;
      for (Step step : running) {
        step.state = JobState.KILLING;
        requireNonNull(step.thread).interrupt();
      }
    }
  }

  /** Waits for a run that was killed. */
  void awaitEnd(Duration limit) {
    Threads.waitFor(done, limit);
    Threads.stop(pool);
  }

  /** Looks at the steps while none of them changes. */
  synchronized <T> T read(Supplier<T> reader) {
    return reader.get();
  }

  synchronized List<Step> order() {
    return List.copyOf(order);
  }

  synchronized double progress() {
    return (double) finished / plan.steps.size();
  }

  private void advance() {
    for (Step step = due.poll(); step != null; step = due.poll()) {
      if (step.state == JobState.DISABLED) {
        passOver(step, JobState.SKIPPED);
      } else if (killed
          || (failed && plan.options.failureAction() == FailureAction.FINISH_CURRENT)
          || !Gates.isOpen(step)) {
        passOver(step, JobState.CANCELLED);
      } else if (step.isFlow()) {
        plan.enter(step);
        begin(step);
      } else {
        step.state = JobState.QUEUED;
        Step queued = step;
        pool.execute(() -> attempt(queued));
      }
    }
  }

  private void begin(Step flow) {
    flow.state = JobState.RUNNING;
    flow.started = Instant.now();
    flow.attempts = 1;
    flow.children.values().stream().filter(child -> child.parents.isEmpty()).forEach(due::add);
  }

  /** As on Azkaban, the jobs inside a flow that is passed over stay READY. */
  private void passOver(Step step, JobState state) {
    finished += (int) step.descendants().count();
    finish(step, state);
  }

  private void attempt(Step step) {
    Map<String, String> properties;
    int attempt;
    synchronized (this) {
      if (killed) {
        finish(step, JobState.KILLED);
        advance();
        onChange.run();
        return;
      }
      properties = plan.properties(step);
      attempt = step.attempts++;
      step.state = JobState.RUNNING;
      step.started = Instant.now();
      step.thread = Thread.currentThread();
      running.add(step);
      order.add(step);
    }
    Attempts.Result result = attempts.run(step, attempt, properties);
    synchronized (this) {
      running.remove(step);
      // The interrupt was for this job, and the thread goes on to the next.
      Thread.interrupted();
      step.outputs = result.outputs();
      if (killed) {
        finish(step, JobState.KILLED);
      } else if (result.retry()) {
        step.state = JobState.READY;
        due.add(step);
      } else {
        finish(step, result.state());
      }
      advance();
    }
    onChange.run();
  }

  private void finish(Step step, JobState state) {
    step.state = state;
    step.ended = Instant.now();
    Step flow = step.flow;
    if (flow == null) {
      pool.shutdown();
      done.complete(true);
      return;
    }
    finished++;
    if (state == JobState.FAILED && !Gates.isHandled(step)) {
      fail(flow);
    }
    step.followers.stream().filter(next -> --next.parentsLeft == 0).forEach(due::add);
    if (--flow.childrenLeft == 0) {
      flow.outputs = Step.outputsOf(flow.ends());
      finish(flow, outcome(flow));
    }
  }

  private void fail(Step flow) {
    failed = true;
    for (Step around = flow; around != null; around = around.flow) {
      if (around.state == JobState.RUNNING) {
        around.state = JobState.FAILED_FINISHING;
      }
    }
    if (plan.options.failureAction() == FailureAction.CANCEL_IMMEDIATELY) {
      kill();
    }
  }

  /** A flow with a last job that never ran is KILLED, even if only a condition stopped that job. */
  private static JobState outcome(Step flow) {
    if (flow.state == JobState.FAILED_FINISHING) {
      return JobState.FAILED;
    }
    return flow.state == JobState.RUNNING
            && flow.ends().stream().allMatch(end -> end.state.isSuccess())
        ? JobState.SUCCEEDED
        : JobState.KILLED;
  }
}
