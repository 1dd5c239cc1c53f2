package io.howdah.contract;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.internal.Folders;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class LeaksTest {
  @Test
  void seesAThreadASocketAFileAndHeap() throws Exception {
    assertSeen(
        () -> {
          ExecutorService thread = Executors.newSingleThreadExecutor();
          thread.execute(() -> {});
          return thread::shutdown;
        });
    assertSeen(() -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    assertSeen(
        () -> {
          Path folder = Folders.temporary("leak");
          return () -> Folders.delete(folder);
        });
    assertSeen(
        () -> {
          List<byte[]> heap = new ArrayList<>(List.of(new byte[2 << 20]));
          return heap::clear;
        });
  }

  private static void assertSeen(Callable<AutoCloseable> leak) throws Exception {
    List<AutoCloseable> leaked = new ArrayList<>();
    Runnable cycle =
        () -> {
          try {
            leaked.add(leak.call());
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    assertThatThrownBy(() -> Leaks.assertNoneAfter(10, 4 << 20, cycle, Duration.ofMillis(30)))
        .hasMessageContaining("what 10 cycles left");
    for (AutoCloseable each : leaked) {
      each.close();
    }
  }
}
