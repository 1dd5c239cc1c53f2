package io.howdah.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionRequestTimeoutException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * A client's one pool of HTTP connections. Thread-safe.
 *
 * <p>It repeats no request and follows no redirect, since only the caller knows when that is safe.
 * TLS is verified, and every wait ends at {@code howdah.timeout} or on an interrupt.
 */
public final class Http implements AutoCloseable {
  private static final int CONNECTIONS = 32;

  private final CloseableHttpClient client;
  private final Watchdog watchdog = new Watchdog();
  private final Duration limit;
  private final int readLimit;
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
    client =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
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
                    .build())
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
   */
  public Reply send(HttpUriRequestBase request) {
    return execute(request, response -> read(request, response), false);
  }

  /** Sends a request, and lets the handler stream the reply. */
  public <T> T send(HttpUriRequestBase request, HttpClientResponseHandler<T> handler) {
    return execute(request, handler, true);
  }

  /** Whether a request failed so early that the server cannot have seen it. */
  public static boolean wasNeverSent(UnreachableException failure) {
    Throwable cause = failure.getCause();
    return cause instanceof ConnectException
        || cause instanceof ConnectTimeoutException
        || cause instanceof ConnectionRequestTimeoutException
        || cause instanceof NoRouteToHostException
        || cause instanceof UnknownHostException
        || cause instanceof SSLHandshakeException;
  }

  private <T> T execute(
      HttpUriRequestBase request, HttpClientResponseHandler<T> handler, boolean streamed) {
    Duration wait = limitOf(request);
    Watchdog.Call call = watchdog.watch(request, wait);
    try (call) {
      return client.execute(
          request,
          response -> {
            call.progress();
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
      String why =
          call.wasOverdue()
              ? "it took longer than " + wait.toMillis() + " ms (" + Keys.TIMEOUT.name() + ")"
              : e.toString();
      throw new UnreachableException("No whole reply to " + describe(request) + ": " + why, e);
    }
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
    return new Reply(response.getCode(), headers, new String(body, UTF_8));
  }

  /** Without the query, which may hold a token. */
  private static String describe(HttpUriRequestBase request) {
    return request.getMethod()
        + " "
        + request.getScheme()
        + "://"
        + request.getAuthority()
        + request.getPath().replaceFirst("\\?.*", "");
  }

  @Override
  public void close() {
    closed = true;
    client.close(CloseMode.IMMEDIATE);
    watchdog.close();
  }
}
