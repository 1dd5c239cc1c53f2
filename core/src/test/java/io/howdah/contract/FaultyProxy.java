package io.howdah.contract;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/**
 * A TCP proxy in front of a real server on this machine, which loses replies and has outages on
 * request.
 */
public final class FaultyProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final AtomicReference<String> doomedRequest = new AtomicReference<>();
  private final AtomicInteger dropped = new AtomicInteger();
  private volatile boolean downAfterDrop;
  private volatile boolean down;

  public FaultyProxy(int serverPort) throws IOException {
    var unused =
        threads.submit(
            () -> {
              while (true) {
                Socket client = listener.accept();
                if (down) {
                  client.close();
                } else {
                  Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                  open.addAll(List.of(client, server));
                  AtomicBoolean doomed = new AtomicBoolean();
                  threads.execute(() -> pump(client, server, chunk -> markIfDoomed(chunk, doomed)));
                  threads.execute(() -> pump(server, client, chunk -> passUnless(doomed)));
                }
              }
            });
  }

  public int port() {
    return listener.getLocalPort();
  }

  /**
   * Lets the next request that holds the text through, and cuts the connection in place of its
   * reply.
   */
  public void dropReplyTo(String text, boolean thenGoDown) {
    downAfterDrop = thenGoDown;
    doomedRequest.set(text);
  }

  public int dropped() {
    return dropped.get();
  }

  public void down(boolean isDown) throws IOException {
    down = isDown;
    for (Socket socket : isDown ? open : Set.<Socket>of()) {
      socket.close();
    }
  }

  private boolean markIfDoomed(String chunk, AtomicBoolean doomed) {
    String text = doomedRequest.get();
    if (text != null && chunk.contains(text) && doomedRequest.compareAndSet(text, null)) {
      doomed.set(true);
    }
    return true;
  }

  private boolean passUnless(AtomicBoolean doomed) {
    if (doomed.get()) {
      dropped.incrementAndGet();
      down = downAfterDrop;
    }
    return !doomed.get();
  }

  private void pump(Socket from, Socket to, Predicate<String> passes) {
    try (from;
        to) {
      byte[] buffer = new byte[1 << 16];
      for (int count = from.getInputStream().read(buffer);
          count > 0;
          count = from.getInputStream().read(buffer)) {
        if (!passes.test(
            new String(buffer, 0, count, java.nio.charset.StandardCharsets.ISO_8859_1))) {
          return;
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException closed) {
      // Either end may hang up at any time, which ends this direction too.
    } finally {
      open.remove(from);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    down(true);
    threads.shutdownNow();
  }
}
