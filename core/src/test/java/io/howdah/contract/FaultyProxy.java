package io.howdah.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A TCP proxy in front of a real server on this machine, which does what it is told to the requests
 * and counts the faults that struck. What passes is text with one char for each byte. Thread-safe.
 */
public final class FaultyProxy implements AutoCloseable {
  private static final Pattern HTTP_REQUEST = Pattern.compile("(GET|POST|PUT|DELETE) /");

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final List<Aim> aims = new ArrayList<>();

  /** What the next requests meet, in turn: an empty list lets one pass. */
  private final Deque<List<Fault>> queue = new ArrayDeque<>();

  private final List<Fault> struck = new CopyOnWriteArrayList<>();
  private volatile Predicate<String> isRequest = chunk -> true;
  private volatile UnaryOperator<String> replies = chunk -> chunk;
  private volatile List<Fault> kinds = Fault.OF_TCP;
  private volatile boolean down;
  private volatile boolean frozen;

  private record Aim(Fault fault, Predicate<String> at) {}

  public FaultyProxy(int serverPort) throws IOException {
    var unused =
        threads.submit(
            () -> {
              while (true) {
                Link link = new Link(listener.accept());
                threads.execute(() -> link.serve(serverPort));
              }
            });
  }

  /** In front of the loopback port at the end of an address or a URL. */
  public static FaultyProxy before(String address) throws IOException {
    FaultyProxy proxy = new FaultyProxy(portOf(address));
    if (address.startsWith("http")) {
      proxy.kinds = Fault.OF_HTTP;
      proxy.only(chunk -> HTTP_REQUEST.matcher(chunk).lookingAt());
    }
    return proxy;
  }

  public static int portOf(String address) {
    return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The faults that make sense in this server's protocol. */
  public List<Fault> kinds() {
    return kinds;
  }

  /** Has {@link #queue} count and strike only these requests. */
  public FaultyProxy only(Predicate<String> requests) {
    isRequest = requests;
    return this;
  }

  /** For a server that tells its clients an address, by which they would get around the proxy. */
  public FaultyProxy rewriting(String inReplies, String replacement) {
    replies = chunk -> chunk.replace(inReplies, replacement);
    return this;
  }

  /** Strikes the next request that holds the text. */
  public void aim(Fault fault, String text) {
    aim(fault, chunk -> chunk.contains(text));
  }

  /** Strikes once, at the first bytes from a client that fit. */
  public synchronized void aim(Fault fault, Predicate<String> at) {
    aims.add(new Aim(fault, at));
  }

  /** After the faults that are queued, lets so many requests pass and strikes the next. */
  public synchronized void queue(int passing, Fault fault) {
    for (int i = 0; i < passing; i++) {
      queue.add(List.of());
    }
    queue.add(List.of(fault));
  }

  /** Forgets the faults that have not struck. */
  public synchronized void calm() {
    aims.clear();
    queue.clear();
  }

  /** Resets every connection, and each new one until it is told otherwise. */
  public void down(boolean isDown) {
    down = isDown;
    if (isDown) {
      links.forEach(Link::reset);
    }
  }

  /** Stalls every request from now on. */
  public void freeze() {
    frozen = true;
  }

  /** Lets requests pass again, on new connections. */
  public void thaw() {
    frozen = false;
    links.forEach(Link::reset);
  }

  /** The faults that have struck, in order. One for a reply counts only once the reply came. */
  public List<Fault> struck() {
    return List.copyOf(struck);
  }

  public int strikes() {
    return struck.size();
  }

  private synchronized Fault faultFor(String chunk) {
    if (frozen) {
      return Fault.STALLED_REQUEST;
    }
    for (Aim aim : aims) {
      if (aim.at().test(chunk)) {
        aims.remove(aim);
        return aim.fault();
      }
    }
    return !queue.isEmpty() && isRequest.test(chunk)
        ? queue.remove().stream().findAny().orElse(null)
        : null;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    down(true);
    threads.shutdownNow();
  }

  /** One client's connection. After its first fault, nothing more passes. */
  private final class Link {
    private final Socket client;
    private final Socket server = new Socket();
    private volatile Fault fault;
    private volatile boolean spent;

    Link(Socket client) {
      this.client = client;
    }

    void serve(int serverPort) {
      links.add(this);
      try {
        if (!down) {
          server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
          client.setTcpNoDelay(true);
          server.setTcpNoDelay(true);
          threads.execute(this::passReplies);
          pump(client, this::onRequest);
        }
      } catch (IOException closed) {
        // Either end may hang up at any time, and the server may be away.
      } finally {
        reset();
      }
    }

    private void passReplies() {
      try {
        pump(server, this::onReply);
        if (!spent) {
          client.shutdownOutput();
        }
      } catch (IOException closed) {
        reset();
      }
    }

    private void onRequest(String chunk) throws IOException {
      if (fault == null) {
        fault = faultFor(chunk);
      }
      if (!spent && (fault == null || fault.reachesServer())) {
        write(server, chunk);
      } else if (!spent) {
        strike("");
      }
    }

    private void onReply(String chunk) throws IOException {
      if (fault == null) {
        write(client, replies.apply(chunk));
      } else if (!spent && fault.reachesServer()) {
        strike(chunk);
      }
    }

    private void strike(String reply) throws IOException {
      spent = true;
      struck.add(fault);
      switch (fault) {
        case STALLED_REQUEST, STALLED_REPLY -> {}
        case RESET, LOST_REPLY -> reset();
        case CRASH -> down(true);
        case HALF_REPLY -> end(reply.substring(0, halfOf(reply)));
        case BAD_GATEWAY -> answer("502 Bad Gateway");
        case GATEWAY_TIMEOUT -> answer("504 Gateway Timeout");
        case TOO_MANY_REQUESTS -> answer("429 Too Many Requests\r\nRetry-After: 1");
      }
    }

    /** The middle of an HTTP reply's body, where it has one. */
    private static int halfOf(String reply) {
      int head = reply.startsWith("HTTP/") ? Math.max(0, reply.indexOf("\r\n\r\n")) : 0;
      return (head + reply.length()) / 2;
    }

    private void answer(String head) throws IOException {
      end("HTTP/1.1 " + head + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
    }

    private void end(String lastWords) throws IOException {
      write(client, lastWords);
      client.shutdownOutput();
    }

    void reset() {
      links.remove(this);
      try (client;
          server) {
        client.setSoLinger(true, 0);
      } catch (IOException closedAlready) {
        // There is nothing left to reset.
      }
    }
  }

  private interface Sink {
    void accept(String chunk) throws IOException;
  }

  private static void pump(Socket from, Sink sink) throws IOException {
    byte[] buffer = new byte[1 << 16];
    for (int count = from.getInputStream().read(buffer);
        count > 0;
        count = from.getInputStream().read(buffer)) {
      sink.accept(new String(buffer, 0, count, ISO_8859_1));
    }
  }

  private static void write(Socket to, String chunk) throws IOException {
    to.getOutputStream().write(chunk.getBytes(ISO_8859_1));
  }
}
