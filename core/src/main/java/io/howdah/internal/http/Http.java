package io.howdah.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Secrets;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.security.Tls;
import io.howdah.internal.security.TlsDiagnoses;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.ClientProtocolException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionRequestTimeoutException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * A client's one pool of HTTP connections. Thread-safe.
 *
 * <p>It follows no redirect and repeats no request, since only the caller knows when that is safe,
 * but for one that was refused for its login. TLS is verified, and every wait ends at {@code
 * howdah.timeout} or on an interrupt.
 */
public final class Http implements AutoCloseable {
  private static final int CONNECTIONS = 32;
  private static final String AUTHORIZATION = "Authorization";
  private static final String CHALLENGE = "WWW-Authenticate";

  private final CloseableHttpClient client;
  private final Watchdog watchdog = new Watchdog();
  private final Logins logins;
  private final ProxyRoute proxy;
  private final Duration limit;
  private final int readLimit;
  private volatile boolean anyReply;
  private volatile boolean closed;

  /** A whole reply. The names of its headers are in lower case. */
  public record Reply(int status, Map<String, String> headers, String body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }
  }

  public Http(ClusterConfig config) {
    limit = Keys.TIMEOUT.duration(config);
    Timeout timeout = Timeout.of(limit);
    readLimit = (int) Math.min(Keys.READ_LIMIT.count(config), Integer.MAX_VALUE - 16);
    SSLContext tls = new Tls(config).context();
    logins = new Logins(config);
    proxy = new ProxyRoute(config);
    client =
        QuietConnection.hidingQueries(HttpClients.custom())
            .setRoutePlanner(proxy)
            .addExecInterceptorFirst("throttle", new Throttle(config))
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setConnectionFactory(socket -> QuietConnection.open(socket, timeout))
                    .setTlsSocketStrategy(
                        new DefaultClientTlsStrategy(tls, HostnameVerificationPolicy.BUILTIN, null))
                    .setMaxConnPerRoute(CONNECTIONS)
                    .setMaxConnTotal(4 * CONNECTIONS)
                    .setDefaultConnectionConfig(
                        ConnectionConfig.custom()
                            .setConnectTimeout(timeout)
                            .setSocketTimeout(timeout)
                            .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                            .build())
                    .build())
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setConnectionRequestTimeout(timeout)
                    .setResponseTimeout(timeout)
                    // Envoy answers 403 to the offer to switch a plain connection to TLS.
                    .setProtocolUpgradeEnabled(false)
                    .build())
            // Hadoop's cookie would outvote the next request's user, and go to the host's other
            // ports.
            .disableCookieManagement()
            // Or a connection that has shown a client certificate would never be used again.
            .disableConnectionState()
            .disableAutomaticRetries()
            .disableRedirectHandling()
            // Inside a data centre, compressing a reply takes longer than sending it.
            .disableContentCompression()
            .build();
  }

  /**
   * Sends a request, and reads the reply as UTF-8, whatever its status.
   *
   * @throws UnreachableException if no whole reply came; the request may have been carried out
   * @throws DeniedException if TLS, the proxy or the login stopped the request
   */
  public Reply send(HttpUriRequestBase request) {
    return execute(request, response -> read(request, response), false);
  }

  /** Sends a request, and lets the handler stream the reply. */
  public <T> T send(HttpUriRequestBase request, HttpClientResponseHandler<T> handler) {
    return execute(request, handler, true);
  }

  /** The user of the Kerberos login, for which this logs in; empty if the config asks for none. */
  public Optional<String> kerberosUser() {
    Spnego spnego = logins.spnego();
    return spnego.isAskedFor() ? Optional.of(spnego.login().user()) : Optional.empty();
  }

  /** Whether a request failed so early that the server cannot have carried it out. */
  public static boolean wasNeverSent(HowdahException failure) {
    Throwable cause = failure.getCause();
    return failure instanceof DeniedException
        || cause instanceof DeniedException
        || cause instanceof ConnectException
        || cause instanceof ConnectTimeoutException
        || cause instanceof ConnectionRequestTimeoutException
        || cause instanceof NoRouteToHostException
        || cause instanceof UnknownHostException
        || cause instanceof SSLHandshakeException;
  }

  private <T> T execute(
      HttpUriRequestBase request, HttpClientResponseHandler<T> handler, boolean streamed) {
    Optional<String> login =
        logins.hasAny() ? logins.headerFor(URI.create(place(request))) : Optional.empty();
    for (boolean first = true; ; first = false) {
      request.removeHeaders(AUTHORIZATION);
      login.ifPresent(header -> request.setHeader(AUTHORIZATION, header));
      try {
        return exchange(request, handler, streamed);
      } catch (Challenge challenge) {
        URI uri = URI.create(place(request));
        logins.challenged(uri, challenge.schemes, login);
        boolean repeatable = request.getEntity() == null || request.getEntity().isRepeatable();
        Optional<String> next = first && repeatable ? logins.headerFor(uri) : login;
        if (next.equals(login)) {
          throw new DeniedException(
              describe(request), logins.whyRefused(uri, challenge.schemes, login), null);
        }
        login = next;
      }
    }
  }

  private <T> T exchange(
      HttpUriRequestBase request, HttpClientResponseHandler<T> handler, boolean streamed) {
    HttpClientContext context = proxy.newContext();
    Duration wait = limitOf(request);
    Watchdog.Call call = watchdog.watch(request, wait);
    try (call) {
      return client.execute(
          request,
          context,
          response -> {
            call.progress();
            requireAdmitted(request, response, context);
            if (streamed) {
              call.untimed();
            }
            return handler.handleResponse(response);
          });
    } catch (IOException | IllegalStateException e) {
      if (closed) {
        throw new HowdahException(
            "The client was closed, so " + describe(request) + " got no reply.", e);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw Threads.interrupted(e);
      }
      // HttpClient reports some cancelled requests as an illegal state.
      if (e instanceof IllegalStateException illegal && !request.isCancelled()) {
        throw illegal;
      }
      Optional<Diagnosis> handshake = TlsDiagnoses.TABLE.find(e);
      if (handshake.isPresent()) {
        throw new DeniedException(describe(request), handshake.get(), e);
      }
      String why =
          call.wasOverdue()
              ? "it took longer than " + wait.toMillis() + " ms (" + Keys.TIMEOUT.name() + ")"
              : e + hint(request, e);
      throw new UnreachableException("No whole reply to " + describe(request) + ": " + why, e);
    }
  }

  private void requireAdmitted(
      HttpUriRequestBase request, ClassicHttpResponse response, HttpClientContext context) {
    Optional<Diagnosis> refusal = proxy.refusal(response.getCode(), context);
    if (refusal.isPresent()) {
      throw new DeniedException(describe(request), refusal.get(), null);
    }
    anyReply = true;
    if (response.getCode() == 401 && response.containsHeader(CHALLENGE)) {
      throw new Challenge(
          Stream.of(response.getHeaders(CHALLENGE))
              .map(Header::getValue)
              .collect(Collectors.joining(", ")));
    }
  }

  /** A secured server may hang up on the wrong kind of client, and that looks like an outage. */
  private String hint(HttpUriRequestBase request, Exception failure) {
    boolean hungUp =
        failure instanceof NoHttpResponseException
            || failure instanceof ClientProtocolException
            || failure.getClass() == SocketException.class
            || failure instanceof SSLException;
    if (anyReply || !hungUp) {
      return "";
    }
    return "http".equals(request.getScheme())
        ? ". A server that speaks TLS answers so: if this one does, begin its URL with https://."
        : ". A server that demands a client certificate may hang up so: if this one does, set "
            + Keys.KEYSTORE.name()
            + ".";
  }

  private Duration limitOf(HttpUriRequestBase request) {
    RequestConfig own = request.getConfig();
    return own != null && TimeValue.isPositive(own.getResponseTimeout())
        ? own.getResponseTimeout().toDuration()
        : limit;
  }

  private Reply read(HttpUriRequestBase request, ClassicHttpResponse response) throws IOException {
    HttpEntity entity = response.getEntity();
    byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(readLimit + 1);
    if (body.length > readLimit) {
      request.cancel();
      throw new HowdahException(
          "The reply to "
              + describe(request)
              + " is larger than "
              + readLimit
              + " bytes. Raise "
              + Keys.READ_LIMIT.name()
              + " to read it.");
    }
    Map<String, String> headers = new HashMap<>();
    for (Header header : response.getHeaders()) {
      headers.put(header.getName().toLowerCase(Locale.ROOT), header.getValue());
    }
    String text = new String(body, UTF_8);
    return new Reply(
        response.getCode(),
        headers,
        response.getCode() >= 400 ? withoutLogin(text, request) : text);
  }

  /** A gateway may quote the token that it refuses. */
  private static String withoutLogin(String body, HttpUriRequestBase request) {
    Header login = request.getFirstHeader(AUTHORIZATION);
    return login == null ? body : body.replace(login.getValue().split(" ", 2)[1], Secrets.MASK);
  }

  private static String describe(HttpUriRequestBase request) {
    return request.getMethod() + " " + place(request);
  }

  private static String place(HttpUriRequestBase request) {
    return request.getScheme() + "://" + request.getAuthority() + withoutQuery(request.getPath());
  }

  /** The query may hold a token. */
  static String withoutQuery(String target) {
    int mark = target.indexOf('?');
    return mark < 0 ? target : target.substring(0, mark);
  }

  /** A reply of 401 that names the ways to log in. */
  private static final class Challenge extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final String schemes;

    Challenge(String schemes) {
      this.schemes = schemes;
    }
  }

  @Override
  public void close() {
    closed = true;
    client.close(CloseMode.IMMEDIATE);
    watchdog.close();
    logins.close();
  }
}
