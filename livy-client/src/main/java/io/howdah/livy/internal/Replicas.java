package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A service's servers, of which one is active and the others, if any, stand by. Thread-safe. */
final class Replicas {
  private static final Duration PAUSE = Duration.ofMillis(200);

  private final List<Endpoint> endpoints;
  private final Duration patience;
  private volatile int active;
  private volatile boolean heard;

  /** The answer of a server that is up, but is not or not yet the active one. */
  static final class Standby extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Standby(Endpoint server, String words) {
      super(server.base() + " is not active: " + words);
    }
  }

  Replicas(Http http, ClusterConfig config, String server, Key key, List<String> urls) {
    endpoints =
        urls.stream().map(url -> new Endpoint(http, server, key, url, config.user())).toList();
    patience = Keys.TIMEOUT.duration(config);
  }

  /** The one that answered last. */
  Endpoint active() {
    return endpoints.get(active);
  }

  /** Whether these addresses have ever proved to be right. */
  boolean hasBeenHeard() {
    return heard;
  }

  /**
   * Makes a call, which must be safe to repeat, on the active server. While one stands by and none
   * is active, a failover is under way, and is given {@code howdah.timeout}.
   */
  <T> T ask(Function<Endpoint, T> call) {
    long start = System.nanoTime();
    while (true) {
      List<RuntimeException> failures = new ArrayList<>();
      int first = active;
      for (int i = 0; i < endpoints.size(); i++) {
        int candidate = (first + i) % endpoints.size();
        try {
          T answer = call.apply(endpoints.get(candidate));
          active = candidate;
          heard = true;
          return answer;
        } catch (Standby e) {
          heard = true;
          failures.add(0, e);
        } catch (UnreachableException e) {
          failures.add(e);
        }
      }
      if (failures.get(0) instanceof UnreachableException only && failures.size() == 1) {
        throw only;
      }
      if (!(failures.get(0) instanceof Standby) || Threads.since(start).compareTo(patience) >= 0) {
        throw noneActive(failures);
      }
      Threads.sleep(PAUSE);
    }
  }

  private UnreachableException noneActive(List<RuntimeException> failures) {
    StringBuilder message =
        new StringBuilder("Found no active server for " + active().server() + ".");
    failures.forEach(
        failure ->
            message
                .append("\n  Evidence: ")
                .append(String.valueOf(failure.getMessage()).lines().findFirst().orElse("")));
    message
        .append(
            "\n  Fix:      try again once one is active. To follow a failover, give the cluster's site files in ")
        .append(Keys.SITE.name())
        .append(", and unset ")
        .append(active().key().name())
        .append(".");
    return new UnreachableException(message.toString(), failures.get(0));
  }
}
