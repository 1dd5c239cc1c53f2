package io.howdah.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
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
 * TLS is verified, and every wait ends at {@code howdah.timeout}.
 */
public final class Http implements AutoCloseable {
  private static final int CONNECTIONS = 32;

  private final CloseableHttpClient client;
  private final int readLimit;

  /** A whole reply. The names of its headers are in lower case. */
  public record Reply(int status, Map<String, String> headers, String body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }
  }

  public Http(ClusterConfig config) {
    Timeout timeout = Timeout.of(Keys.TIMEOUT.duration(config));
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
    return send(request, response -> read(request, response));
  }

  /** Sends a request, and lets the handler stream the reply. */
  public <T> T send(HttpUriRequestBase request, HttpClientResponseHandler<T> handler) {
    try {
      return client.execute(request, handler);
    } catch (IOException e) {
      throw new UnreachableException("No whole reply to " + describe(request) + ": " + e, e);
    }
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
    client.close(CloseMode.IMMEDIATE);
  }
}
