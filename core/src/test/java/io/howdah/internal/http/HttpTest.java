package io.howdah.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.howdah.ClusterConfig;
import io.howdah.UnreachableException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPut;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Against a socket that takes connections, and never reads or answers. */
class HttpTest {
  private final ServerSocket deaf = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
  private final String url = "http://127.0.0.1:" + deaf.getLocalPort() + "/path?token=hunter2";

  HttpTest() throws IOException {}

  @AfterEach
  void close() throws IOException {
    deaf.close();
  }

  private static Http http(String timeout) {
    return new Http(ClusterConfig.builder().set("howdah.timeout", timeout).build());
  }

  @Test
  void anUploadThatNobodyReadsEndsAtTheTimeout() {
    HttpPut put = new HttpPut(url);
    put.setEntity(
        new InputStreamEntity(
            new ByteArrayInputStream(new byte[64 << 20]), ContentType.APPLICATION_OCTET_STREAM));

    try (Http http = http("300ms")) {
      UnreachableException failure =
          catchThrowableOfType(UnreachableException.class, () -> http.send(put));

      assertThat(failure).hasMessageContaining("howdah.timeout").hasMessageNotContaining("hunter2");
      assertThat(Http.wasNeverSent(failure)).isFalse();
    }
  }

  @Test
  void anInterruptEndsARead() {
    Thread caller = Thread.currentThread();
    CompletableFuture<Socket> accepted =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                Socket socket = deaf.accept();
                assertThat(socket.getInputStream().read()).isEqualTo('G');
                return socket;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              } finally {
                caller.interrupt();
              }
            });

    try (Http http = http("1h")) {
      assertThatThrownBy(() -> http.send(new HttpGet(url))).hasMessageContaining("interrupted");
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(accepted).succeedsWithin(Duration.ofSeconds(10));
  }

  @Test
  void aRefusedConnectionWasNeverSent() throws IOException {
    deaf.close();

    try (Http http = http("1s")) {
      assertThat(
              Http.wasNeverSent(
                  catchThrowableOfType(
                      UnreachableException.class, () -> http.send(new HttpGet(url)))))
          .isTrue();
    }
  }
}
