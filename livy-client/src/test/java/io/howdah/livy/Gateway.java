package io.howdah.livy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.howdah.ClusterConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A reverse proxy with a path prefix, which can spoil requests and replies, or answer by itself.
 */
final class Gateway implements AutoCloseable {
  static final String PREFIX = "/gateway/default/livy/v1";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final List<String> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final ClusterConfig config;
  private volatile String upstream;
  private volatile Rule rule = Call::pass;

  interface Rule {
    void handle(Call call) throws IOException, InterruptedException;
  }

  /** One that stands in for a server, and so has only its rule. */
  Gateway() {
    this(ClusterConfig.builder().user("tester").build());
  }

  Gateway(ClusterConfig config) {
    this.config = config;
    this.upstream = config.get("howdah.livy").orElse(null);
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext(
        PREFIX,
        exchange -> {
          try (exchange) {
            Call call = new Call(exchange);
            requests.add(call.method + " " + call.path.replaceFirst("\\?.*", ""));
            rule.handle(call);
          } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  Gateway on(Rule newRule) {
    rule = newRule;
    return this;
  }

  /** Applies a rule to the next POST, and passes on all else. */
  Gateway onFirstPost(Rule once) {
    AtomicBoolean first = new AtomicBoolean(true);
    return on(
        call -> (call.isPost() && first.getAndSet(false) ? once : (Rule) Call::pass).handle(call));
  }

  /** Leads to another Livy from now on, which to a client is a restart. */
  void switchTo(ClusterConfig other) {
    upstream = other.get("howdah.livy").orElseThrow();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + PREFIX;
  }

  ClusterConfig.Builder config() {
    return config.toBuilder().livy(url() + "/");
  }

  Livy connect() {
    return Livy.connect(config().build());
  }

  Livy connect(String timeout) {
    return Livy.connect(
        config().set("howdah.timeout", timeout).set("howdah.outage.limit", timeout).build());
  }

  /** A call to a server that does not go through Howdah. */
  static HttpResponse<String> http(String method, String url, byte[] body) {
    try {
      return CLIENT.send(
          HttpRequest.newBuilder(URI.create(url))
              .header("X-Requested-By", "test")
              .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static HttpResponse<String> http(String method, String url) {
    return http(method, url, new byte[0]);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  /** A request. One that its rule leaves without an answer has its connection closed. */
  final class Call {
    final HttpExchange exchange;
    final String method;
    final byte[] body;
    final Set<String> headers = new HashSet<>(Set.of("X-Requested-By", "Content-Type", "Accept"));
    String path;

    private Call(HttpExchange exchange) throws IOException {
      this.exchange = exchange;
      this.method = exchange.getRequestMethod();
      this.path = exchange.getRequestURI().toString().substring(PREFIX.length());
      this.body = exchange.getRequestBody().readAllBytes();
    }

    boolean isPost() {
      return method.equals("POST");
    }

    HttpResponse<String> forward() throws IOException, InterruptedException {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(URI.create(upstream + path))
              .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
      for (String header : headers) {
        Optional.ofNullable(exchange.getRequestHeaders().getFirst(header))
            .ifPresent(value -> request.header(header, value));
      }
      return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    void pass() throws IOException, InterruptedException {
      HttpResponse<String> reply = forward();
      answer(reply.statusCode(), reply.body());
    }

    void answer(int status, String text) throws IOException {
      byte[] bytes = text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }

    /** Promises the whole text, and sends half. */
    void answerHalf(int status, String text) throws IOException {
      byte[] bytes = text.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes, 0, bytes.length / 2);
      exchange.getResponseBody().flush();
      throw new IOException("The rest is lost");
    }

    void stall() throws InterruptedException {
      new CountDownLatch(1).await();
    }
  }
}
