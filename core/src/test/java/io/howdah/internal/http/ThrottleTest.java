package io.howdah.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.howdah.ClusterConfig;
import io.howdah.UnreachableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThrottleTest {
  private final List<Long> arrivals = new CopyOnWriteArrayList<>();
  private final Http http = new Http(ClusterConfig.builder().build());
  private HttpServer server;

  /** Refuses the first request, and echoes the others. */
  private void serve(int status, String retryAfter) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            arrivals.add(System.nanoTime());
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Retry-After", retryAfter);
            exchange.sendResponseHeaders(arrivals.size() == 1 ? status : 200, 0);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    http.close();
    server.stop(0);
  }

  private Http.Reply post() {
    HttpPost post = new HttpPost("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    post.setEntity(new StringEntity("body"));
    return http.send(post);
  }

  @Test
  void repeatsARequestThatGotA429OnceTheTimeIsUp() throws IOException {
    serve(429, "1");

    assertThat(post())
        .matches(Http.Reply::isSuccess)
        .extracting(Http.Reply::body)
        .isEqualTo("body");
    assertThat(Duration.ofNanos(arrivals.get(1) - arrivals.get(0)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"120", "Fri, 01 Jan 2100 00:00:00 GMT"})
  void sendsNothingDuringAPauseThatIsLongerThanTheTimeout(String retryAfter) throws IOException {
    serve(503, retryAfter);

    assertThat(post().status()).isEqualTo(503);
    assertThatThrownBy(this::post)
        .hasMessageContaining("Retry-After")
        .isInstanceOfSatisfying(
            UnreachableException.class, failure -> assertThat(Http.wasNeverSent(failure)).isTrue());
    assertThat(arrivals).hasSize(1);
  }
}
