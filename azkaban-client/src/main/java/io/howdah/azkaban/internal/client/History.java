package io.howdah.azkaban.internal.client;

import com.alibaba.fastjson2.JSONObject;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Looks up executions. Azkaban has no idempotency key, so each execution is started with a token
 * among its parameters, and is found again by that.
 */
final class History {
  static final String EXECUTOR = "/executor";
  static final String TOKEN = "howdah.token";

  static final String NO_EXECUTION = "Cannot find execution";

  private static final String NO_PROJECT = "doesn't exist";
  private static final int PAGE = 200;
  private static final int WIDTH = 8;

  private final Session session;

  /** Each look costs a call for each execution, and an execution's token never changes. */
  private final Cache<Entry, String> tokens = CacheBuilder.newBuilder().maximumSize(50_000).build();

  private record Entry(int number, long submitted, boolean ended) {}

  History(Session session) {
    this.session = session;
  }

  /**
   * Empty if the server does not know the execution. It says the same when its database fails, so
   * it is believed only once it has listed the flow's executions, and then says so again.
   */
  Optional<Execution> fetch(RunId id) {
    return fetch(id.number())
        .or(
            () -> {
              try {
                latest(id);
              } catch (Refusal e) {
                if (!e.says(NO_PROJECT)) {
                  throw new UnreachableException(String.valueOf(e.getMessage()), e);
                }
              }
              return fetch(id.number());
            });
  }

  Optional<Execution> fetch(int number) {
    try {
      return Optional.of(Execution.of(call("read", "fetchexecflow", number, Map.of())));
    } catch (Refusal e) {
      if (e.says(NO_EXECUTION) || e.says(NO_PROJECT)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Whether one of the flow's recent executions has not ended. */
  boolean isRunning(RunId id) {
    return page(id, 0, PAGE).stream().anyMatch(entry -> !entry.ended());
  }

  /** A call on one execution. The verb completes "Could not ... execution 7". */
  JSONObject call(String verb, String ajax, int number, Map<String, ?> more) {
    Map<String, Object> query = new HashMap<>(more);
    query.putAll(Map.of("ajax", ajax, "execid", number));
    return session.get(verb + " execution " + number, EXECUTOR, query);
  }

  /** The options that an execution was started with. */
  JSONObject options(int number) {
    return call("read the options of", "flowInfo", number, Map.of());
  }

  String token(int number) {
    return Json.texts(options(number), "flowParam").getOrDefault(TOKEN, "");
  }

  /** The number of the flow's latest execution, or 0. */
  int latest(RunId id) {
    return page(id, 0, 1).stream().mapToInt(Entry::number).max().orElse(0);
  }

  /** The first execution after the given number that has the id's token. */
  Optional<RunId> find(RunId id, int after) {
    Optional<RunId> first = Optional.empty();
    for (int start = 0; ; start += PAGE) {
      List<Entry> page =
          page(id, start, PAGE).stream().filter(entry -> entry.number() > after).toList();
      List<String> found = Threads.map("azkaban-history", WIDTH, page, this::token);
      int index = found.lastIndexOf(id.mark());
      if (index >= 0) {
        first = Optional.of(id.withNumber(page.get(index).number()));
      }
      // Two executions with one token are close together, so a page without it ends the search.
      if (page.size() < PAGE || (first.isPresent() && index < 0)) {
        return first;
      }
    }
  }

  private String token(Entry entry) {
    String token = tokens.getIfPresent(entry);
    if (token == null) {
      token = token(entry.number());
      tokens.put(entry, token);
    }
    return token;
  }

  /** Newest first. */
  private List<Entry> page(RunId id, int start, int length) {
    JSONObject reply =
        session.get(
            "list the executions of flow \"" + id.flow() + "\"",
            Projects.MANAGER,
            Map.of(
                "ajax",
                "fetchFlowExecutions",
                "project",
                id.project(),
                "flow",
                id.flow(),
                "start",
                start,
                "length",
                length));
    return Json.objects(reply, "executions").stream()
        .map(
            execution ->
                new Entry(
                    execution.getIntValue("execId"),
                    execution.getLongValue("submitTime"),
                    Execution.state(execution).isFinal()))
        .toList();
  }
}
