package io.howdah.testkit.internal;

import io.howdah.HowdahException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Free ports on the loopback address. */
public final class Ports {
  // Below the ranges from which systems give ports to outgoing connections, so that none takes a
  // port between our choice and the server's bind.
  private static final int FIRST = 12_000;
  private static final int COUNT = 20_000;
  private static final AtomicInteger NEXT = new AtomicInteger(new SecureRandom().nextInt(COUNT));

  private Ports() {}

  public static int free() {
    for (int tries = 0; tries < COUNT; tries++) {
      int port = FIRST + NEXT.getAndIncrement() % COUNT;
      if (canBind(port)) {
        return port;
      }
    }
    throw new HowdahException("No port from " + FIRST + " to " + (FIRST + COUNT) + " is free.");
  }

  /** A free port, as {@code localhost:port}. */
  static String freeAddress() {
    return "localhost:" + free();
  }

  private static boolean canBind(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  public static boolean isListening(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }
}
