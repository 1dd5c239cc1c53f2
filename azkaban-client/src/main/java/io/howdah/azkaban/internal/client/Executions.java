package io.howdah.azkaban.internal.client;

import com.alibaba.fastjson2.JSONObject;
import com.google.common.util.concurrent.Striped;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.OutcomeUnknownException;
import io.howdah.UnreachableException;
import io.howdah.azkaban.AzkabanRun;
import io.howdah.azkaban.FlowOptions;
import io.howdah.internal.Digests;
import io.howdah.internal.Mutex;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.run.Poller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;

/** Starts executions, at most one for each call and for each idempotency key. Thread-safe. */
public final class Executions implements AutoCloseable {
  static final Duration PAUSE = Duration.ofMillis(200);

  final Session session;
  final History history;
  final Poller poller;
  final Duration patience;

  private final Projects projects;
  private final Striped<Lock> keys = Striped.lazyWeakLock(1024);

  public Executions(Session session, Projects projects, ClusterConfig cluster) {
    this.session = session;
    this.projects = projects;
    history = new History(session);
    poller = new Poller("azkaban", cluster);
    patience = Keys.TIMEOUT.duration(cluster);
  }

  public AzkabanRun submit(String project, String flow, FlowOptions options) {
    projects.withFlow(project, flow);
    RunId id =
        new RunId(
            project, flow, 0, options.idempotencyKey().map(Digests::of).orElseGet(Digests::random));
    Map<String, Object> form = OptionFields.of(options, project, flow, projects);
    form.putAll(
        Map.of(
            "ajax",
            "executeFlow",
            "project",
            project,
            "flow",
            flow,
            OptionFields.parameter(History.TOKEN),
            id.mark()));
    int before = history.latest(id);
    if (options.idempotencyKey().isEmpty()) {
      return new ServerRun(start(id, form, before), true, this);
    }
    Lock lock = keys.get(id);
    return new ServerRun(
        Mutex.call(lock, () -> history.find(id, 0).orElseGet(() -> startOnce(id, form, before))),
        true,
        this);
  }

  public AzkabanRun attach(String id) {
    return new ServerRun(RunId.parse(id), false, this);
  }

  public AzkabanRun byNumber(int number) {
    Execution execution =
        history
            .fetch(number)
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "Execution " + number,
                        List.of("the server does not know it. Check the number.")));
    return new ServerRun(RunId.of(execution), true, this);
  }

  /** Another process may use the same key between the look and the start. The first start wins. */
  private RunId startOnce(RunId id, Map<String, Object> form, int before) {
    RunId ours;
    try {
      ours = start(id, form, before);
    } catch (Refusal e) {
      return history.find(id, before).orElseThrow(() -> e);
    }
    try {
      RunId first = ours.number() == before + 1 ? ours : history.find(id, before).orElse(ours);
      if (!first.equals(ours)) {
        new ServerRun(ours, true, this).cancel();
      }
      return first;
    } catch (HowdahException e) {
      throw new OutcomeUnknownException(
          id.toString(),
          "Execution "
              + ours.number()
              + " started, but whether another with the same key came first is unknown. Attach to "
              + id
              + ". "
              + e.getMessage(),
          e);
    }
  }

  private RunId start(RunId id, Map<String, Object> form, int before) {
    String action = "start flow \"" + id.flow() + "\"";
    long start = System.nanoTime();
    while (true) {
      try {
        JSONObject reply = session.post(action, History.EXECUTOR, form);
        // A locked flow gets no error, only a message and the number -1.
        if (reply.getIntValue("execid") <= 0) {
          throw Refusal.of(action, String.valueOf(reply.getString("message")));
        }
        return id.withNumber(reply.getIntValue("execid"));
      } catch (UnreachableException lost) {
        if (Http.wasNeverSent(lost)) {
          throw lost;
        }
        return settle(id, before, lost);
      } catch (Refusal e) {
        // For a moment after an execution has ended, the server still counts it as running.
        if (!e.says("is already running")
            || history.isRunning(id)
            || history.latest(id) != before
            || Threads.since(start).compareTo(patience) >= 0) {
          throw e;
        }
        Threads.sleep(PAUSE);
      } catch (HowdahException e) {
        throw Thread.currentThread().isInterrupted() ? unknown(id, e) : e;
      }
    }
  }

  /** The request is never sent again, since the first may still be on its way. */
  private RunId settle(RunId id, int before, UnreachableException lost) {
    long start = System.nanoTime();
    do {
      try {
        Optional<RunId> found = history.find(id, before);
        if (found.isPresent()) {
          return found.get();
        }
      } catch (HowdahException e) {
        if (lost.getSuppressed().length == 0) {
          lost.addSuppressed(e);
        }
      }
      try {
        Threads.sleep(PAUSE);
      } catch (HowdahException interrupted) {
        throw unknown(id, interrupted);
      }
    } while (Threads.since(start).compareTo(patience) < 0);
    throw unknown(id, lost);
  }

  private static OutcomeUnknownException unknown(RunId id, HowdahException cause) {
    return new OutcomeUnknownException(
        id.toString(),
        "The reply to the start of flow \"%s\" was lost, and no such execution has shown up. It may yet: attach to %s before you submit again. %s"
            .formatted(id.flow(), id, cause.getMessage()),
        cause);
  }

  @Override
  public void close() {
    poller.close();
  }
}
