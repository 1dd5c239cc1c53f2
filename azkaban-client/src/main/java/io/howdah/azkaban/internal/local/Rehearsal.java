package io.howdah.azkaban.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.ProgressListener;
import io.howdah.RunStatus;
import io.howdah.azkaban.JobStatus;
import io.howdah.azkaban.LocalRun;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.run.BaseFlowRun;
import io.howdah.azkaban.internal.run.FlowOutcomes;
import io.howdah.azkaban.internal.run.PagedLog;
import io.howdah.internal.Digests;
import io.howdah.internal.run.Poller;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one implementation of {@link LocalRun}. */
final class Rehearsal extends BaseFlowRun implements LocalRun {
  private final Plan plan;
  private final Attempts attempts;
  private final Scheduler scheduler;
  private final int number;
  private volatile boolean discarded;

  Rehearsal(int number, Plan plan, Attempts attempts, Poller poller) {
    super("local-" + Digests.random(), poller);
    this.number = number;
    this.plan = plan;
    this.attempts = attempts;
    this.scheduler = new Scheduler(plan, attempts, this::changed);
  }

  Scheduler scheduler() {
    return scheduler;
  }

  /** Marks the files as gone, so that nobody takes a missing log for an empty one. */
  void discard() {
    discarded = true;
  }

  @Override
  protected RunStatus fetch() {
    return scheduler.read(
        () ->
            FlowOutcomes.status(plan.flow.name(), plan.top.state, this::jobs)
                .systemId("local run " + number)
                .progress(scheduler.progress())
                .build());
  }

  @Override
  protected void kill() {
    scheduler.kill();
  }

  @Override
  public List<JobStatus> jobs() {
    return scheduler.read(() -> plan.steps.stream().map(Step::snapshot).toList());
  }

  @Override
  public List<String> order() {
    return scheduler.order().stream().map(step -> step.path).toList();
  }

  @Override
  public Map<String, String> outputs(String job) {
    Step step = Names.find("The run", "job", job, plan.steps, each -> each.path);
    return scheduler.read(() -> Map.copyOf(step.outputs));
  }

  @Override
  public Path directory() {
    return plan.directory;
  }

  @Override
  protected Duration tailInterval() {
    return Duration.ofMillis(50);
  }

  @Override
  protected List<Source> sources() {
    if (discarded) {
      throw new HowdahException(
          "The logs of a local run end with its LocalFlows. Read them before it is closed.");
    }
    return scheduler.read(
        () -> {
          List<Source> sources = new ArrayList<>();
          Map<Step, Integer> seen = new HashMap<>();
          for (Step step : scheduler.order()) {
            int attempt = seen.merge(step, 1, Integer::sum) - 1;
            Path log = Attempt.logOf(attempts.stem(step, attempt));
            boolean growing = attempt == step.attempts - 1 && !step.state.isFinal();
            sources.add(new Source(step.path, attempt, growing, offset -> page(log, offset)));
          }
          return sources;
        });
  }

  /** Stops short of a character that is not whole yet, and replaces bytes that are no UTF-8. */
  private static PagedLog.Page page(Path log, long offset) {
    long length = log.toFile().length();
    if (length <= offset) {
      return new PagedLog.Page("", offset);
    }
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(PagedLog.PAGE, length - offset));
      file.seek(offset);
      file.readFully(bytes.array());
      CharBuffer text = CharBuffer.allocate(bytes.capacity());
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(bytes, text, false);
      return new PagedLog.Page(text.flip().toString(), offset + bytes.position());
    } catch (IOException e) {
      throw new HowdahException("Cannot read the log " + log + ": " + e, e);
    }
  }

  @Override
  public LocalRun onProgress(ProgressListener listener) {
    super.onProgress(listener);
    return this;
  }
}
