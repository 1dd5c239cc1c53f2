package io.howdah.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy that demands a password, and leads only to the loopback address. */
public final class ForwardProxy implements AutoCloseable {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String login;
  private volatile boolean forbidding;

  public ForwardProxy(String user, String password) throws IOException {
    login =
        "Proxy-Authorization: Basic "
            + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8))
            + "\r\n";
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket client = server.accept();
            sockets.add(client);
            inBackground(() -> serve(client));
          }
        });
  }

  public String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** The head of the first request on each connection. */
  public List<String> requests() {
    return requests;
  }

  public void forbid() {
    forbidding = true;
  }

  private void serve(Socket client) throws IOException {
    String head = headOf(client.getInputStream());
    requests.add(head);
    if (!head.contains(login)) {
      refuse(client, "407 Who\r\nProxy-Authenticate: Basic realm=\"proxy\"");
    } else if (forbidding) {
      refuse(client, "403 No");
    } else {
      boolean tunnel = head.startsWith("CONNECT");
      int port = URI.create((tunnel ? "//" : "") + head.split(" ")[1]).getPort();
      Socket target = new Socket(InetAddress.getLoopbackAddress(), port);
      sockets.add(target);
      if (tunnel) {
        write(client, "HTTP/1.1 200 OK\r\n\r\n");
      } else {
        write(target, head.replace(login, ""));
      }
      inBackground(() -> copy(target, client));
      copy(client, target);
    }
  }

  private static String headOf(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static void refuse(Socket client, String status) throws IOException {
    write(client, "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    client.shutdownOutput();
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  private static void copy(Socket from, Socket to) throws IOException {
    from.getInputStream().transferTo(to.getOutputStream());
    to.shutdownOutput();
  }

  private interface Work {
    void run() throws IOException;
  }

  private void inBackground(Work work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (IOException hungUp) {
            // Each socket is closed with the proxy.
          }
        });
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }
}
