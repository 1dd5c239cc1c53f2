package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.facebook.fb303.FacebookService;
import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.UnreachableException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetastoreFaultsIT {
  private ServerSocket server;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private void open() throws IOException {
    int nothing;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      nothing = free.getLocalPort();
    }
    String address = "localhost:" + server.getLocalPort();
    EmbeddedHive.open(
            ClusterConfig.builder()
                .hdfs("hdfs://localhost:" + nothing)
                .metastore("thrift://" + address)
                .set("howdah.timeout", "2s")
                .build())
        .close();
  }

  @Test
  void aMissingAddressIsNoReasonToRunLocally() {
    assertThatThrownBy(() -> EmbeddedHive.open(ClusterConfig.builder().build()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("howdah.hive.metastore")
        .hasMessageContaining("howdah.hdfs");
  }

  @Test
  void aMetastoreThatIsDownIsNamed() throws IOException {
    server.close();

    assertThatThrownBy(this::open)
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("thrift://localhost:" + server.getLocalPort())
        .hasMessageContaining("Connection refused");
  }

  @Test
  void aSilentServerIsNotWaitedFor() {
    assertThatThrownBy(this::open)
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("timed out");
  }

  /** The stand-in gives the answer that Hive 2.3 and 3.1 have written into their handlers. */
  @Test
  void anOlderMetastoreIsRefused() {
    FacebookService.Iface old =
        (FacebookService.Iface)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {FacebookService.Iface.class},
                (proxy, method, arguments) -> "3.0");
    CompletableFuture<Void> served =
        CompletableFuture.runAsync(
            () -> {
              try (Socket client = server.accept()) {
                TBinaryProtocol protocol = new TBinaryProtocol(new TSocket(client));
                new FacebookService.Processor<>(old).process(protocol, protocol);
              } catch (IOException | org.apache.thrift.TException e) {
                throw new IllegalStateException(e);
              }
            });

    assertThatThrownBy(this::open)
        .hasMessageContaining("it reports version 3.0")
        .hasMessageContaining("use a Hive 4 metastore");
    assertThat(served).succeedsWithin(Duration.ofSeconds(10));
  }
}
