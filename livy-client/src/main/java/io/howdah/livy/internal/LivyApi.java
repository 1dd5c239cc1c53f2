package io.howdah.livy.internal;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSONArray;
import com.alibaba.fastjson2.JSONObject;
import io.howdah.ClusterConfig;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Livy's REST calls for batches. Thread-safe. */
final class LivyApi {
  private static final int PAGE = 2000;
  private static final int PAGES_AT_ONCE = 3;

  /** What passes Jetty's, Scalatra's and a gateway's handling of a path unchanged. */
  private static final Pattern ADDRESSABLE = Pattern.compile("[\\w-][\\w.-]*~m?\\p{XDigit}+");

  private final Endpoint endpoint;

  /** Some of the batches, and how many Livy holds. */
  record Page(int total, List<BatchView> batches) {}

  LivyApi(Http http, ClusterConfig config) {
    endpoint = new Endpoint(http, "Livy", Keys.LIVY, Keys.LIVY.require(config), config.user());
  }

  Endpoint endpoint() {
    return endpoint;
  }

  String version() {
    return endpoint.read(
        endpoint.get("/version"), json -> requireNonNull(json.getString("version")));
  }

  Http.Reply post(BatchRequest request) {
    return endpoint.send("POST", endpoint.uri("/batches"), Endpoint.json(request.json()));
  }

  /** Livy's own words in an error, which come as an object or as a bare string. */
  static Optional<String> message(Http.Reply reply) {
    return Endpoint.parse(reply)
        .map(json -> json instanceof JSONObject object ? object.get("msg") : json)
        .filter(String.class::isInstance)
        .map(String.class::cast);
  }

  Page page(int from, int size) {
    return endpoint.read(
        endpoint.get("/batches", "from", "" + from, "size", "" + size),
        json -> {
          JSONArray sessions = json.getJSONArray("sessions");
          List<BatchView> batches = new ArrayList<>(sessions.size());
          sessions.forEach(session -> batches.add(BatchView.of((JSONObject) session)));
          return new Page(json.getInteger("total"), batches);
        });
  }

  /**
   * Every batch, oldest first. Pages shift as batches go, so each must begin with a batch that has
   * been seen, or else it is asked for again from further back.
   */
  List<BatchView> all() {
    Page first = page(0, PAGE);
    if (first.batches().size() < 2 || first.batches().size() >= first.total()) {
      return first.batches();
    }
    Map<Integer, Page> fetched = pagesAfter(first);
    fetched.put(0, first);
    Map<Integer, BatchView> seen = new LinkedHashMap<>();
    int from = 0;
    int stepBack = 1;
    while (true) {
      Page page = fetched.containsKey(from) ? fetched.remove(from) : page(from, PAGE);
      List<BatchView> batches = page.batches();
      if (from > 0 && (batches.isEmpty() || !seen.containsKey(batches.get(0).number()))) {
        stepBack *= 4;
        from = Math.max(0, from - stepBack);
        continue;
      }
      batches.forEach(view -> seen.put(view.number(), view));
      if (batches.size() < 2 || from + batches.size() >= page.total()) {
        return List.copyOf(seen.values());
      }
      from += batches.size() - 1;
    }
  }

  /** The other pages by their offsets, as they lie if nothing shifts. They come side by side. */
  private Map<Integer, Page> pagesAfter(Page first) {
    int stride = first.batches().size() - 1;
    List<Integer> offsets =
        Stream.iterate(stride, from -> from < first.total() - 1, from -> from + stride).toList();
    Map<Integer, Page> pages = new HashMap<>();
    Threads.map("livy-list", PAGES_AT_ONCE, offsets, from -> Map.entry(from, page(from, PAGE)))
        .forEach(page -> pages.put(page.getKey(), page.getValue()));
    return pages;
  }

  Optional<BatchView> get(int number) {
    return fetch("/batches/" + number).map(this::view);
  }

  /** Empty if Livy no longer holds the batch, though another may have its number. */
  Optional<BatchView> find(BatchId id) {
    return id.number() == BatchId.UNNUMBERED
        ? all().stream().filter(id::matches).findFirst()
        : get(id.number()).filter(id::matches);
  }

  Optional<BatchView> find(BatchName name) {
    return isAddressable(name.toString())
        ? fetch("/batches/" + name).map(this::view)
        : find(BatchId.unnumbered(name));
  }

  BatchView view(Http.Reply reply) {
    return endpoint.read(reply, BatchView::of);
  }

  /** The log from an entry on; empty if Livy no longer holds the batch. */
  Optional<BatchLog> log(BatchView batch, int from) {
    return fetch(pathOf(batch) + "/log", "from", "" + from, "size", "-1")
        .flatMap(reply -> endpoint.read(reply, json -> logOf(batch, json, from)))
        .filter(log -> isAddressable(batch.name()) || find(BatchId.of(batch)).isPresent());
  }

  /** A later run with the same idempotency key has the same name. */
  private static Optional<BatchLog> logOf(BatchView batch, JSONObject json, int from) {
    List<String> entries = BatchView.lines(requireNonNull(json.getJSONArray("log")));
    return json.getInteger("id") == batch.number()
        ? Optional.of(BatchLog.of(entries, from))
        : Optional.empty();
  }

  /** Whether Livy refused this batch after it had listed it. */
  boolean isGhost(BatchView batch) {
    if (!batch.looksLikeGhost()) {
      return false;
    }
    // A batch's log also looks empty to a user who may not read it.
    Http.Reply reply = endpoint.get(pathOf(batch) + "/log", "size", "1");
    return reply.isSuccess() && endpoint.read(reply, json -> json.getInteger("total") == 0);
  }

  /** Drops a batch that was just seen, and kills it if it runs. Says whether it was still there. */
  boolean delete(BatchView batch) {
    return present(endpoint.send("DELETE", endpoint.uri(pathOf(batch)), null))
        .map(reply -> endpoint.read(reply, json -> true))
        .isPresent();
  }

  String pageOf(int number) {
    return endpoint.base() + "/ui/batch/" + number + "/log";
  }

  /** By the name where that works, since after a restart the number is another batch's. */
  private static String pathOf(BatchView batch) {
    return "/batches/" + (isAddressable(batch.name()) ? batch.name() : batch.number());
  }

  private static boolean isAddressable(@Nullable String name) {
    return name != null && ADDRESSABLE.matcher(name).matches() && BatchName.parse(name).isPresent();
  }

  /**
   * Believes only a second 404. SessionManager reads its hash maps without their lock, and so
   * misses a batch while a new one makes them grow.
   */
  private Optional<Http.Reply> fetch(String path, String... query) {
    return present(endpoint.get(path, query)).or(() -> present(endpoint.get(path, query)));
  }

  /** Only Livy's own 404 says that a batch is gone. A gateway's says nothing about it. */
  private static Optional<Http.Reply> present(Http.Reply reply) {
    boolean gone =
        reply.status() == 404
            && message(reply).filter(text -> text.startsWith("Session ")).isPresent();
    return gone ? Optional.empty() : Optional.of(reply);
  }
}
