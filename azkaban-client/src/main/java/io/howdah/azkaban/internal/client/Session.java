package io.howdah.azkaban.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONException;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONReader;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Mutex;
import io.howdah.internal.Problems;
import io.howdah.internal.Secrets;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.http.Http.Reply;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Calls the server as the configured user, and logs in whenever that is needed. Thread-safe. */
public final class Session implements AutoCloseable {
  /**
   * An expired session is answered in one of four ways: for a GET, a POST, an upload and a page. In
   * each case nothing was carried out, so the call can be made again.
   */
  private static final Pattern EXPIRED =
      Pattern.compile(
          "(?s)\\s*\\{\\s*\"error\"\\s*:\\s*\"session\"\\s*}\\s*|\\s*\\{[^{]{0,200}\"Invalid"
              + " Session\\. Need to re-login\".*|Login error\\. Need"
              + " username.*|\\s*<.*id=\"login-form\".*");

  /**
   * Under the name UTF-8, Azkaban's Jetty 6 uses a decoder of its own, which garbles characters
   * past U+FFFF. Under this alias it uses the JDK's.
   */
  private static final String FORM = "application/x-www-form-urlencoded; charset=UTF8";

  private static final String COOKIE = "azkaban.browser.session.id=";
  private static final Timeout FAREWELL = Timeout.ofMilliseconds(500);

  private final String base;
  private final String user;
  private final Supplier<String> password;
  private final Http http;
  private final Mutex loggingIn = new Mutex();
  private volatile @Nullable String id;
  private volatile boolean closed;

  public Session(ClusterConfig cluster) {
    Problems problems = new Problems("The config");
    Stream.of(Keys.AZKABAN, Keys.AZKABAN_PASSWORD)
        .forEach(key -> problems.addIf(!key.isSet(cluster), key.missing()));
    problems.throwIfAny();
    base = Keys.AZKABAN.require(cluster).replaceFirst("/+$", "");
    user = cluster.user();
    password = () -> Keys.AZKABAN_PASSWORD.require(cluster);
    http = new Http(cluster);
  }

  String url(String path, Map<String, ?> query) {
    return base + path + (query.isEmpty() ? "" : "?" + encode(query));
  }

  /** A GET whose reply is JSON. The action completes "Could not". */
  JSONObject get(String action, String path, Map<String, ?> query) {
    return json(action, send(() -> new HttpGet(url(path, query)), Http::send));
  }

  /** A POST of a form, whose reply is JSON. */
  JSONObject post(String action, String path, Map<String, ?> form) {
    return json(action, send(() -> form(path, form), Http::send));
  }

  /** Sends a request with the session, and once more with a new session if that one has expired. */
  Reply send(
      Supplier<HttpUriRequestBase> requests, BiFunction<Http, HttpUriRequestBase, Reply> exchange) {
    String expired = null;
    for (int attempt = 0; attempt < 2; attempt++) {
      String current = idOtherThan(expired);
      HttpUriRequestBase request = requests.get();
      // In a cookie, since servers and proxies log URLs.
      request.setHeader("Cookie", COOKIE + current);
      request.setHeader("X-Requested-With", "XMLHttpRequest");
      Reply reply = exchange.apply(http, request);
      if (!EXPIRED.matcher(reply.body()).matches()) {
        return reply;
      }
      expired = current;
    }
    throw new HowdahException(
        "Azkaban at "
            + base
            + " took the login, and then refused its session. Behind a load balancer, sessions must"
            + " be sticky.");
  }

  /** Logs in afresh, and says as whom. */
  public String describeLogin() {
    loggingIn.run(() -> logInUnlessRenewed(id));
    return user + " at " + base;
  }

  private String idOtherThan(@Nullable String expired) {
    return loggingIn.call(() -> logInUnlessRenewed(expired));
  }

  private String logInUnlessRenewed(@Nullable String expired) {
    if (closed) {
      throw new HowdahException("This Azkaban client is closed. Connect again.");
    }
    if (id == null || id.equals(expired)) {
      String action = "log in to " + base + " as " + user;
      JSONObject reply =
          json(
              action,
              http.send(
                  form(
                      "/",
                      Map.of("action", "login", "username", user, "password", password.get()))));
      id =
          Optional.ofNullable(reply.getString("session.id"))
              .orElseThrow(() -> Refusal.of(action, "The reply has no session.id."));
    }
    return id;
  }

  /**
   * Most refusals come with the status 200 and an error in the JSON.
   *
   * @throws UnreachableException if the server, or a proxy before it, failed
   */
  JSONObject json(String action, Reply reply) {
    JSONObject json = parse(reply.body());
    if (json != null && (json.get("error") != null || "error".equals(json.getString("status")))) {
      throw Refusal.of(
          action, String.valueOf(json.getOrDefault("error", json.getString("message"))));
    }
    if (json != null && reply.isSuccess()) {
      return json;
    }
    String what = "Could not %s: %s answered with HTTP %s".formatted(action, base, reply.status());
    if (reply.status() >= 500
        || reply.status() == 429
        || (reply.isSuccess() && reply.body().matches("(?s)\\s*(\\{.*)?"))) {
      throw new UnreachableException(what + ", and no whole reply. " + titleOf(reply.body()), null);
    }
    throw new HowdahException(
        what
            + Optional.ofNullable(reply.headers().get("location"))
                .map(to -> " and a redirect to " + Secrets.mask(to))
                .orElse("")
            + ", which is not Azkaban's API. Check "
            + Keys.AZKABAN.name()
            + ".");
  }

  private static @Nullable JSONObject parse(String body) {
    try {
      return JSON.parseObject(body, JSONReader.Feature.DisableReferenceDetect);
    } catch (JSONException e) {
      return null;
    }
  }

  /** Jetty puts the exception's message there. */
  private static String titleOf(String page) {
    Matcher title = Pattern.compile("<title>([^<]{1,300})").matcher(page);
    return title.find() ? Secrets.mask(title.group(1)) : "";
  }

  private HttpPost form(String path, Map<String, ?> fields) {
    HttpPost post = new HttpPost(base + path);
    post.setHeader("Content-Type", FORM);
    post.setEntity(new StringEntity(encode(fields)));
    return post;
  }

  private static String encode(Map<String, ?> fields) {
    return new TreeMap<>(fields)
        .entrySet().stream()
            .map(
                field ->
                    URLEncoder.encode(field.getKey(), UTF_8)
                        + "="
                        + URLEncoder.encode(String.valueOf(field.getValue()), UTF_8))
            .collect(Collectors.joining("&"));
  }

  @Override
  public void close() {
    String last = closed ? null : id;
    closed = true;
    try (http) {
      if (last != null) {
        logOut(last);
      }
    }
  }

  /** The server keeps an idle session for a day, and may cap each user's. */
  private void logOut(String session) {
    HttpGet request = new HttpGet(url("/", Map.of("logout", true)));
    request.setHeader("Cookie", COOKIE + session);
    request.setConfig(
        RequestConfig.custom()
            .setResponseTimeout(FAREWELL)
            .setProtocolUpgradeEnabled(false)
            .build());
    try {
      http.send(request);
    } catch (HowdahException e) {
      LoggerFactory.getLogger(Session.class).debug("The session at {} is left to expire", base, e);
    }
  }
}
