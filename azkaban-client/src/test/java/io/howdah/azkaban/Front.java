package io.howdah.azkaban;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.howdah.ClusterConfig;
import io.howdah.internal.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The server that the client's tests talk to, with faults on request. Behind it is the {@link
 * StandIn}, or the real solo server that {@code -Dazkaban.url} names, whose replies are then saved
 * in {@code target/replies}.
 */
final class Front implements AutoCloseable {
  private static final String REAL = System.getProperty("azkaban.url", "");

  /**
   * A request, whose body has one char for each byte. Its name is that of Azkaban's call, such as
   * {@code executeFlow}.
   */
  record Call(
      String method,
      String uri,
      Map<String, String> headers,
      String body,
      Map<String, String> fields) {
    String name() {
      if (headers.getOrDefault("Content-Type", "").startsWith("multipart")) {
        return "upload";
      }
      if (fields.containsKey("logout")) {
        return "logout";
      }
      return fields.getOrDefault(
          "ajax",
          fields.getOrDefault("action", fields.containsKey("delete") ? "delete" : "download"));
    }
  }

  /** A reply, whose body has one char for each byte. */
  record Answer(int status, Map<String, String> headers, String body) {
    Answer(int status, String body) {
      this(status, Map.of(), body);
    }
  }

  /** Answers a call, perhaps through the server. Null drops the connection. */
  interface Fault extends BiFunction<Call, Function<Call, Answer>, Answer> {}

  private final StandIn standIn = new StandIn();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final Map<String, Deque<Fault>> faults = new ConcurrentHashMap<>();
  final List<Call> calls = new CopyOnWriteArrayList<>();

  Front() {
    // Or else each reply waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  /** A real server remembers the projects of earlier tests. */
  static AzkabanProject uniquelyNamed(AzkabanProject project) {
    return project.toBuilder().name("p" + Digests.random().substring(0, 8)).build();
  }

  ClusterConfig config() {
    return ClusterConfig.builder()
        .azkaban("http://127.0.0.1:" + server.getAddress().getPort())
        .user("azkaban")
        .set("howdah.azkaban.password", "azkaban")
        .build();
  }

  /** Has the next call of this name, that has no fault yet, go wrong. */
  void once(String name, Fault fault) {
    faults.computeIfAbsent(name, each -> new ConcurrentLinkedDeque<>()).add(fault);
  }

  /** The server sees the next such call with a session that it does not know. */
  void expireBefore(String name) {
    once(
        name,
        (call, server) -> {
          call.headers().put("Cookie", "azkaban.browser.session.id=expired");
          return server.apply(call);
        });
  }

  long count(String name) {
    return calls.stream().filter(call -> call.name().equals(name)).count();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      Map<String, String> headers = new HashMap<>();
      for (String name : List.of("Content-Type", "Cookie", "X-Requested-With")) {
        Optional.ofNullable(exchange.getRequestHeaders().getFirst(name))
            .ifPresent(value -> headers.put(name, value));
      }
      String form =
          headers.getOrDefault("Content-Type", "").contains("urlencoded")
              ? new String(body, UTF_8)
              : exchange.getRequestURI().getRawQuery();
      Map<String, String> fields = new HashMap<>();
      Splitter.on('&')
          .omitEmptyStrings()
          .withKeyValueSeparator('=')
          .split(Objects.toString(form, ""))
          .forEach(
              (key, value) ->
                  fields.put(URLDecoder.decode(key, UTF_8), URLDecoder.decode(value, UTF_8)));
      Call call =
          new Call(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              headers,
              new String(body, ISO_8859_1),
              fields);
      calls.add(call);
      Function<Call, Answer> behind = REAL.isEmpty() ? standIn : Front::forward;
      Fault fault = faults.getOrDefault(call.name(), new ArrayDeque<>()).poll();
      Answer answer = fault == null ? behind.apply(call) : fault.apply(call, behind);
      if (answer != null) {
        answer.headers().forEach(exchange.getResponseHeaders()::add);
        exchange.sendResponseHeaders(answer.status(), 0);
        exchange.getResponseBody().write(answer.body().getBytes(ISO_8859_1));
      }
    }
  }

  private static Answer forward(Call call) {
    try {
      HttpURLConnection connection =
          (HttpURLConnection) URI.create(REAL + call.uri()).toURL().openConnection();
      connection.setInstanceFollowRedirects(false);
      call.headers().forEach(connection::setRequestProperty);
      if (call.method().equals("POST")) {
        connection.setDoOutput(true);
        connection.getOutputStream().write(call.body().getBytes(ISO_8859_1));
      }
      int status = connection.getResponseCode();
      Map<String, String> headers = new TreeMap<>();
      for (String name : List.of("Content-Type", "Set-Cookie", "Location")) {
        Optional.ofNullable(connection.getHeaderField(name))
            .ifPresent(value -> headers.put(name, value));
      }
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        Answer answer = new Answer(status, headers, new String(in.readAllBytes(), ISO_8859_1));
        String saved =
            JSON.toJSONString(
                new TreeMap<>(Map.of("status", status, "headers", headers, "body", answer.body())));
        Files.writeString(
            Files.createDirectories(Path.of("target", "replies"))
                .resolve(call.name() + "-" + Digests.of(saved) + ".json"),
            saved);
        return answer;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    standIn.close();
  }
}
