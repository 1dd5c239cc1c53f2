package io.howdah.internal.http;

import io.howdah.ClusterConfig;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.ExecChainHandler;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;

/**
 * Obeys {@code Retry-After}: none of a client's requests goes to that server before the time is up.
 * A request that got a 429 was not carried out, and so is sent again then. Thread-safe.
 */
final class Throttle implements ExecChainHandler {
  /** Keeps a server that asks for no pause at all from being asked in a tight loop. */
  private static final Duration SHORTEST = Duration.ofMillis(100);

  private final Duration patience;
  private final Duration longest;
  private final Map<HttpHost, Long> closedUntil = new ConcurrentHashMap<>();

  Throttle(ClusterConfig config) {
    // The other half is for the request itself.
    patience = Keys.TIMEOUT.duration(config).dividedBy(2);
    longest = Keys.OUTAGE_LIMIT.duration(config);
  }

  @Override
  public ClassicHttpResponse execute(
      ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
      throws IOException, HttpException {
    HttpHost server = scope.route.getTargetHost();
    long start = System.nanoTime();
    while (true) {
      awaitTurn(server, patience.minus(Threads.since(start)));
      ClassicHttpResponse reply = chain.proceed(ClassicRequestBuilder.copy(request).build(), scope);
      Optional<Duration> pause = pauseIn(reply);
      pause.ifPresent(time -> closedUntil.put(server, System.nanoTime() + time.toNanos()));
      if (pause.isEmpty()
          || reply.getCode() != 429
          || (request.getEntity() != null && !request.getEntity().isRepeatable())) {
        return reply;
      }
      reply.close();
    }
  }

  private void awaitTurn(HttpHost server, Duration patienceLeft) throws ConnectException {
    Long until = closedUntil.get(server);
    if (until == null) {
      return;
    }
    Duration left = Threads.since(until).negated();
    if (left.isNegative()) {
      closedUntil.remove(server, until);
    } else if (left.compareTo(patienceLeft) > 0) {
      // To the caller this is a server that takes no connection: nothing was carried out.
      throw new ConnectException(
          "it asks for no requests in the next " + (left.toSeconds() + 1) + " s (Retry-After)");
    } else {
      Threads.sleep(left.plusMillis(1));
    }
  }

  private Optional<Duration> pauseIn(ClassicHttpResponse reply) {
    return Optional.ofNullable(reply.getFirstHeader("Retry-After"))
        .filter(header -> reply.getCode() == 429 || reply.getCode() == 503)
        .flatMap(header -> parse(header.getValue().strip()))
        .map(asked -> Collections.max(List.of(SHORTEST, Collections.min(List.of(asked, longest)))));
  }

  private static Optional<Duration> parse(String secondsOrDate) {
    return secondsOrDate.matches("\\d{1,9}")
        ? Optional.of(Duration.ofSeconds(Long.parseLong(secondsOrDate)))
        : Optional.ofNullable(DateUtils.parseStandardDate(secondsOrDate))
            .map(date -> Duration.between(Instant.now(), date));
  }
}
