package io.howdah.internal.http;

import static io.howdah.contract.PlantedSecret.MARKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.contract.ForwardProxy;
import io.howdah.contract.PlantedSecret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPut;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Against servers that answer with the login, the cookie and the query that they were sent. */
class HttpLoginTest {
  private final List<HttpServer> servers = new ArrayList<>();
  private final String gateway = echo();

  HttpLoginTest() throws IOException {}

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  private String echo() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            StringBuilder seen = new StringBuilder("saw ");
            for (String header : List.of("Authorization", "Cookie", "Upgrade")) {
              seen.append(Objects.toString(exchange.getRequestHeaders().getFirst(header), ""));
            }
            seen.append(Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
            seen.append(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String path = exchange.getRequestURI().getPath();
            exchange.getResponseHeaders().set("Set-Cookie", "hadoop.auth=" + MARKER + "; Path=/");
            if (path.endsWith("/huge")) {
              exchange.getResponseHeaders().set("Padding", "x".repeat(1 << 20));
            }
            exchange.sendResponseHeaders(path.endsWith("/forbidden") ? 403 : 200, seen.length());
            exchange.getResponseBody().write(seen.toString().getBytes(UTF_8));
          }
        });
    server.start();
    servers.add(server);
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static String get(Http http, String url) {
    return http.send(new HttpGet(url)).body().strip();
  }

  @Test
  void aLoginGoesOnlyToTheHostPortAndPathThatItIsFor() throws IOException {
    ClusterConfig config =
        ClusterConfig.builder()
            .user("zoë")
            .livy(gateway + "/knox/livy/")
            .set("howdah.livy.token", " for-livy\n")
            .set("howdah.webhdfs", gateway + "/knox")
            .set("howdah.webhdfs.password", "a:b")
            .set("howdah.yarn.web", gateway + "/knox/yarn")
            .build();

    try (Http http = new Http(config)) {
      assertThat(get(http, gateway + "/knox/livy/batches")).isEqualTo("saw Bearer for-livy");
      assertThat(get(http, gateway + "/knox/livy2")).isEqualTo("saw Basic em/DqzphOmI=");
      assertThat(
              List.of(
                  gateway + "/knox/yarn/ws",
                  gateway + "/other",
                  gateway + "/knox/../other",
                  gateway.replace("127.0.0.1", "localhost") + "/knox/livy/batches",
                  echo() + "/knox/livy/batches"))
          .allSatisfy(url -> assertThat(get(http, url)).isEqualTo("saw"));
    }
  }

  @Test
  void noLoginCookieOrQueryIsLoggedOrQuoted() {
    ClusterConfig config =
        ClusterConfig.builder().livy(gateway).secret("howdah.livy.token", () -> MARKER).build();

    try (PlantedSecret secret = new PlantedSecret();
        Http http = new Http(config)) {
      assertThat(get(http, gateway + "/?delegation=" + MARKER))
          .isEqualTo("saw Bearer " + MARKER + "delegation=" + MARKER);
      assertThat(get(http, gateway + "/forbidden")).isEqualTo("saw Bearer ******");
      secret.inText("the config", config + " " + config.asMap());
      assertThat(secret.debugLines()).isPositive();
    }
  }

  @Test
  void aTokenThatCannotBeHadOrSentIsNeverSent() {
    ClusterConfig.Builder config = ClusterConfig.builder().livy(gateway);
    try (PlantedSecret secret = new PlantedSecret();
        Http broken = new Http(config.set("howdah.livy.token", MARKER + "\r\nX: y").build());
        Http failing =
            new Http(config.secret("howdah.livy.token", () -> List.<String>of().get(0)).build())) {
      assertThat(secret.inFailureOf(() -> get(broken, gateway)))
          .hasMessageContainingAll("howdah.livy.token", "line break")
          .matches(failure -> Http.wasNeverSent((HowdahException) failure));
      assertThat(secret.inFailureOf(() -> get(failing, gateway)))
          .isInstanceOf(UnreachableException.class)
          .hasMessageContainingAll("howdah.livy.token", "supplier failed")
          .matches(failure -> Http.wasNeverSent((HowdahException) failure));
    }
  }

  @Test
  void loginsThatContradictAreRefusedTogether() {
    assertThatThrownBy(
            () ->
                ClusterConfig.builder()
                    .set("howdah.livy.password", "a")
                    .secret("howdah.livy.token", () -> "b")
                    .secret("howdah.kafka.password", () -> "c")
                    .build())
        .hasMessageContainingAll("two ways to log in", "howdah.kafka.password cannot come from");
  }

  @Test
  void aProxyCarriesAnUploadThatCannotBeRepeatedAndCanBeBypassed() throws IOException {
    try (PlantedSecret secret = new PlantedSecret();
        ForwardProxy proxy = new ForwardProxy("corp\\zoë", MARKER)) {
      ClusterConfig.Builder config =
          ClusterConfig.builder()
              .set("howdah.proxy", proxy.url())
              .set("howdah.proxy.user", "corp\\zoë")
              .set("howdah.proxy.password", MARKER)
              .set("howdah.proxy.bypass", "*.example.com, LOCALHOST");
      HttpPut put = new HttpPut(gateway + "/file?op=CREATE");
      put.setEntity(new InputStreamEntity(new ByteArrayInputStream(" data".getBytes(UTF_8)), null));

      try (Http http = new Http(config.build())) {
        assertThat(http.send(put).body()).isEqualTo("saw op=CREATE data");
        assertThat(get(http, gateway.replace("127.0.0.1", "localhost"))).isEqualTo("saw");
      }
      assertThat(proxy.requests())
          .singleElement()
          .asString()
          .startsWith("PUT " + gateway + "/file?op=CREATE ");

      try (Http http = new Http(config.set("howdah.proxy.password", MARKER + "x").build())) {
        assertThat(secret.inFailureOf(() -> get(http, gateway)))
            .hasMessageContainingAll("HTTP 407", "howdah.proxy.password");
      }
    }
  }

  @Test
  void aReplysBodyAndHeadersAreLimited() {
    try (Http http = new Http(ClusterConfig.builder().set("howdah.read.limit", "10").build())) {
      assertThat(get(http, gateway + "/?123456")).hasSize(10);
      assertThatThrownBy(() -> get(http, gateway + "/?1234567"))
          .hasMessageContainingAll("larger than 10 bytes", "howdah.read.limit");
      assertThatThrownBy(() -> get(http, gateway + "/huge")).hasMessageContaining("line length");
    }
  }
}
