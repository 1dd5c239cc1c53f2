package io.howdah.livy.internal;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.ClusterConfig;
import io.howdah.RunState;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.livy.Livy;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The web interface of a standalone Spark master and its workers. Thread-safe. */
final class SparkMaster {
  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);

  /** The master only lists all drivers at once, so the runs of one round share a list. */
  private static final Duration FRESH = Duration.ofMillis(100);

  private static final int COMMAND_BYTES = 1 << 18;
  private static final Pattern TAG =
      Pattern.compile("\"-Dspark\\.yarn\\.tags=[^\"]*(howdah-\\p{XDigit}+)\"");

  private final Endpoint endpoint;
  private final Map<String, String> tagByDriver = new ConcurrentHashMap<>();
  private volatile @Nullable Listing last;

  /** A driver, with the web address of its worker if it has one. */
  record Driver(String id, String word, @Nullable String worker) {}

  private record Listing(long at, String status, Map<String, Driver> drivers) {}

  private SparkMaster(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  static Optional<SparkMaster> of(Http http, ClusterConfig config) {
    return Keys.SPARK_WEB
        .find(config)
        .map(
            url ->
                new SparkMaster(
                    new Endpoint(http, "the Spark master", Keys.SPARK_WEB, url, config.user())));
  }

  /** What one of Spark's words for a driver means. UNKNOWN is Spark's while a master recovers. */
  static RunState stateOf(String word) {
    return switch (word) {
      case "SUBMITTED" -> RunState.QUEUED;
      case "FINISHED" -> RunState.SUCCEEDED;
      case "FAILED", "ERROR" -> RunState.FAILED;
      case "KILLED" -> RunState.CANCELLED;
      // The worker was lost, and a supervised driver goes on under a new id that is not told.
      case "RELAUNCHING" -> RunState.UNKNOWN;
      default -> RunState.RUNNING;
    };
  }

  String describe() {
    return list().status() + " at " + endpoint.base();
  }

  Optional<Driver> driver(String id) {
    return Optional.ofNullable(last)
        .filter(listing -> Threads.since(listing.at()).compareTo(FRESH) < 0)
        .map(listing -> listing.drivers().get(id))
        .or(() -> Optional.ofNullable(list().drivers().get(id)));
  }

  /** Finds a batch's driver by the tag in its command, which heads the driver's log. */
  Optional<String> driverOf(String tag) {
    Map<String, Driver> drivers = list().drivers();
    tagByDriver.keySet().retainAll(drivers.keySet());
    return drivers.values().stream()
        .sorted(Comparator.comparing(Driver::id).reversed())
        .filter(driver -> tag.equals(tagOf(driver)))
        .map(Driver::id)
        .findFirst();
  }

  private String tagOf(Driver driver) {
    String known = tagByDriver.get(driver.id());
    if (known != null) {
      return known;
    }
    try {
      String head = log(driver, "offset", "0", "byteLength", "" + COMMAND_BYTES);
      Matcher found = TAG.matcher(head);
      String tag = found.find() ? found.group(1) : "";
      if (head.contains("Launch Command: ")) {
        tagByDriver.put(driver.id(), tag);
      }
      return tag;
    } catch (UnreachableException e) {
      LOG.debug("The worker of {} is gone", driver.id(), e);
      return "";
    }
  }

  /** The master answers alike whether it obeys or not, so only the driver's state tells. */
  void kill(String id) {
    Http.Reply reply =
        endpoint.send("POST", endpoint.uri("/driver/kill/", "id", id, "terminate", "true"), null);
    if (reply.status() >= 400) {
      throw endpoint.failure(reply);
    }
  }

  String logEnd(Driver driver, int bytes) {
    return log(driver, "byteLength", "" + bytes);
  }

  private String log(Driver driver, String... range) {
    if (driver.worker() == null) {
      return "";
    }
    Endpoint worker =
        new Endpoint(
            endpoint.http(), "the Spark worker", endpoint.key(), driver.worker(), endpoint.user());
    Http.Reply reply =
        worker.get(
            "/log/",
            Stream.concat(Stream.of("driverId", driver.id(), "logType", "stderr"), Stream.of(range))
                .toArray(String[]::new));
    return reply.isSuccess() ? reply.body() : "";
  }

  private Listing list() {
    long start = System.nanoTime();
    Listing listing =
        endpoint.read(
            endpoint.get("/json/"),
            json -> new Listing(start, requireNonNull(json.getString("status")), drivers(json)));
    if (!listing.status().equals("ALIVE")) {
      throw new UnreachableException(
          "The Spark master at "
              + endpoint.base()
              + " is "
              + listing.status()
              + ". Set "
              + endpoint.key().name()
              + " to the one that is ALIVE.",
          null);
    }
    last = listing;
    return listing;
  }

  private static Map<String, Driver> drivers(JSONObject json) {
    Map<String, String> workers = new HashMap<>();
    objects(json, "workers")
        .forEach(worker -> workers.put(worker.getString("id"), worker.getString("webuiaddress")));
    return Stream.concat(objects(json, "activedrivers"), objects(json, "completeddrivers"))
        .map(
            driver ->
                new Driver(
                    driver.getString("id"),
                    driver.getString("state"),
                    workers.get(driver.getString("worker"))))
        .collect(Collectors.toMap(Driver::id, driver -> driver, (active, completed) -> completed));
  }

  private static Stream<JSONObject> objects(JSONObject json, String key) {
    return json.getJSONArray(key).stream().map(JSONObject.class::cast);
  }
}
