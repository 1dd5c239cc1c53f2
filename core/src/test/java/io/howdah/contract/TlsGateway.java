package io.howdah.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.howdah.ClusterConfig;
import io.howdah.internal.http.Http;
import io.howdah.internal.security.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLParameters;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;

/** A gateway that demands a client certificate and a login, and passes on to a server behind it. */
public final class TlsGateway implements AutoCloseable {
  private final Set<InetSocketAddress> connections = ConcurrentHashMap.newKeySet();
  private final HttpsServer server;
  private final Http behind;
  private final String upstream;
  private volatile String demanded = "";

  /**
   * @param own the stores of the gateway itself
   * @param onward how it logs in to the server behind it
   */
  public TlsGateway(ClusterConfig own, ClusterConfig onward, String upstream) throws IOException {
    this.upstream = upstream;
    behind = new Http(onward);
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(new Tls(own).context()) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters tls = getSSLContext().getDefaultSSLParameters();
            tls.setNeedClientAuth(true);
            parameters.setSSLParameters(tls);
          }
        });
    server.createContext("/", this::handle);
    server.start();
  }

  public String url() {
    return "https://localhost:" + server.getAddress().getPort();
  }

  /** The whole {@code Authorization} that it takes from now on. */
  public void demand(String authorization) {
    demanded = authorization;
  }

  public int connections() {
    return connections.size();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      connections.add(exchange.getRemoteAddress());
      byte[] body = exchange.getRequestBody().readAllBytes();
      String login = Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "");
      if (!login.equals(demanded)) {
        exchange.getResponseHeaders().set("WWW-Authenticate", demanded.split(" ")[0]);
        answer(exchange, 401, "This is no good: " + login);
        return;
      }
      HttpUriRequestBase request =
          new HttpUriRequestBase(
              exchange.getRequestMethod(), URI.create(upstream + exchange.getRequestURI()));
      for (String name : List.of("Content-Type", "Cookie", "X-Requested-By", "X-Requested-With")) {
        exchange
            .getRequestHeaders()
            .getOrDefault(name, List.of())
            .forEach(value -> request.addHeader(name, value));
      }
      request.setEntity(body.length == 0 ? null : new ByteArrayEntity(body, null));
      Http.Reply reply = behind.send(request);
      Optional.ofNullable(reply.headers().get("location"))
          .ifPresent(target -> exchange.getResponseHeaders().set("Location", target));
      answer(exchange, reply.status(), reply.body());
    }
  }

  private static void answer(HttpExchange exchange, int status, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
    behind.close();
  }
}
