package io.howdah.internal.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * A connection that logs nothing. HttpClient's own logs every header and byte at DEBUG, and so
 * every password. It also sets no limit on a reply's headers.
 */
final class QuietConnection extends DefaultBHttpClientConnection
    implements ManagedHttpClientConnection {
  private static final String TARGET = "howdah.target";
  private static final Http1Config LIMITS =
      Http1Config.custom().setMaxLineLength(256 << 10).setMaxHeaderCount(200).build();

  private final Timeout timeout;
  private volatile boolean closed;

  private QuietConnection(Timeout timeout) {
    super(LIMITS);
    this.timeout = timeout;
  }

  static ManagedHttpClientConnection open(@Nullable Socket socket, Timeout timeout)
      throws IOException {
    QuietConnection connection = new QuietConnection(timeout);
    if (socket != null) {
      connection.bind(socket);
    }
    return connection;
  }

  /** MainClientExec logs the query, which may hold a token, just before its interceptors run. */
  static HttpClientBuilder hidingQueries(HttpClientBuilder client) {
    return client
        .addExecInterceptorLast(
            TARGET,
            (request, scope, chain) -> {
              scope.clientContext.setAttribute(TARGET, request.getPath());
              request.setPath(Http.withoutQuery(request.getPath()));
              return chain.proceed(request, scope);
            })
        .addRequestInterceptorFirst(
            (request, entity, context) -> request.setPath((String) context.getAttribute(TARGET)));
  }

  @Override
  public void bind(Socket socket) throws IOException {
    super.bind(socket);
    requireOpen(socket);
  }

  @Override
  public void bind(SSLSocket secured, Socket socket) throws IOException {
    super.bind(secured, socket);
    requireOpen(socket);
  }

  /** A request may be cancelled before it has a socket. */
  private void requireOpen(Socket socket) throws IOException {
    if (closed) {
      socket.close();
      throw new InterruptedIOException("The connection was closed");
    }
  }

  @Override
  public @Nullable Socket getSocket() {
    SocketHolder holder = getSocketHolder();
    return holder == null ? null : holder.getSocket();
  }

  @Override
  public void passivate() {}

  @Override
  public void activate() {
    setSocketTimeout(timeout);
  }

  @Override
  public void close() throws IOException {
    closed = true;
    super.close();
  }

  @Override
  public void close(CloseMode mode) {
    closed = true;
    super.close(mode);
  }
}
