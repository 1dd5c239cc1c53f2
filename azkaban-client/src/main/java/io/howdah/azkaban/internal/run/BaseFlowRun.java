package io.howdah.azkaban.internal.run;

import io.howdah.Diagnosis;
import io.howdah.RunStatus;
import io.howdah.azkaban.FlowRun;
import io.howdah.internal.run.BaseRun;
import io.howdah.internal.run.LogTail;
import io.howdah.internal.run.Poller;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** What runs here and on the server share: their diagnosis, and how their jobs' logs are read. */
public abstract class BaseFlowRun extends BaseRun implements FlowRun {
  /**
   * One log of a run.
   *
   * @param job whose log it is
   * @param growing whether more may be added to it
   */
  public record Source(
      String job, int attempt, boolean growing, LongFunction<PagedLog.Page> pages) {}

  protected BaseFlowRun(String id, Poller poller) {
    super(id, poller);
  }

  /** The logs that there are now, in the order in which they began. */
  protected abstract List<Source> sources();

  @Override
  public final Stream<String> logs() {
    return PagedLog.stream(
        sources().stream()
            .map(source -> Map.entry(PagedLog.prefix(source.job()), new PagedLog(source.pages())))
            .toList());
  }

  @Override
  public final Stream<String> logs(String job) {
    String name = job(job).name();
    return PagedLog.stream(
        sources().stream()
            .filter(source -> source.job().equals(name))
            .map(source -> Map.entry("", new PagedLog(source.pages())))
            .toList());
  }

  @Override
  protected final LogTail tail() {
    Map<List<Object>, PagedLog> places = new HashMap<>();
    Set<List<Object>> resting = new HashSet<>();
    return (line, ended) -> {
      for (Source source : sources()) {
        List<Object> key = List.of(source.job(), source.attempt());
        // A job's state changes just before its last lines are written, so all are read at the end.
        if (ended || !resting.contains(key)) {
          places
              .computeIfAbsent(key, each -> new PagedLog(source.pages()))
              .lines(ended)
              .forEachRemaining(text -> line.accept(PagedLog.prefix(source.job()) + text));
          if (!source.growing()) {
            resting.add(key);
          }
        }
      }
    };
  }

  @Override
  protected final Diagnosis diagnose(RunStatus status) {
    return FlowOutcomes.diagnose(status, this);
  }
}
