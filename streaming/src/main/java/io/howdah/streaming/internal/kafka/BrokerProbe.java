package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.security.KerberosDiagnoses;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.SaslHandshakeRequest;
import org.apache.kafka.common.requests.SaslHandshakeResponse;
import org.apache.kafka.common.utils.Utils;

/**
 * Finds out why a call timed out. Kafka's clients say the same for a dead broker as for one that
 * advertises an address which leads nowhere, and do not reveal that address.
 */
public final class BrokerProbe {
  /** The oldest version that can ask for no topics and that Kafka 4 still speaks. */
  private static final short METADATA_VERSION = 4;

  private static final int MAX_REPLY = 1 << 20;
  private static final int TLS_ALERT = 0x1503;

  private final ClientSettings settings;
  private final Duration budget;
  private final long start = System.nanoTime();

  private BrokerProbe(ClientSettings settings, Duration budget) {
    this.settings = settings;
    this.budget = budget;
  }

  public static Diagnosis whySilent(ClientSettings settings, Throwable failure) {
    return new BrokerProbe(settings, settings.timeout().minus(settings.patience()))
        .diagnose(failure.toString());
  }

  /**
   * Asks the first broker what it speaks. A client without TLS would take a TLS alert for the
   * length of a reply, allocate 352 MB for it at each try, and end in a timeout or out of memory.
   */
  static void requireFittingListener(ClientSettings settings) {
    if (settings.protocol().matches("(SASL_)?PLAINTEXT")) {
      Optional<Diagnosis> misfit =
          new BrokerProbe(settings, settings.timeout().dividedBy(15))
              .misfit(settings.servers().split(",", 2)[0].strip());
      if (misfit.isPresent()) {
        throw new HowdahException(DiagnosisTable.message("connect to Kafka", misfit.get()));
      }
    }
  }

  private Diagnosis diagnose(String evidence) {
    Optional<String> open =
        Stream.of(settings.servers().split(",")).map(String::strip).filter(this::opens).findFirst();
    if (open.isEmpty()) {
      return Diagnosis.of(
          "nothing answers at " + settings.servers() + ".",
          evidence,
          "check that the broker is running, and that howdah.kafka names it.");
    }
    boolean secured = settings.protocol().endsWith("SSL");
    List<String> advertised = secured ? List.of() : advertisedBy(open.get());
    if (advertised.isEmpty()) {
      String host = open.get().replaceFirst(":\\d+$", "");
      return misfit(open.get())
          .or(() -> settings.login().whyNoTicket(settings.given(), host))
          .orElseGet(
              () ->
                  Diagnosis.of(
                      open.get() + " takes connections, but Kafka did not answer there.",
                      evidence,
                      (settings.protocol().equals("SSL")
                              ? "if it demands a login, set kafka.security.protocol=SASL_SSL. Otherwise "
                              : "")
                          + "check that it is a broker's port, that kafka.security.protocol is the listener's, and that this machine reaches the broker's advertised.listeners."));
    }
    List<String> closed = advertised.stream().filter(address -> !opens(address)).toList();
    return closed.isEmpty()
        ? Diagnosis.of(
            "the brokers are up, but did not finish the request in time.",
            evidence,
            "check that each partition has a leader, or raise howdah.timeout.")
        : Diagnosis.of(
            "%s answers, but sends its clients on to %s, which this machine cannot reach."
                .formatted(open.get(), String.join(", ", closed)),
            evidence,
            "set the broker's advertised.listeners to an address that its clients can reach.");
  }

  private boolean opens(String address) {
    try (Socket socket = connect(address)) {
      return socket.isConnected();
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }

  /** Empty if the listener is not a plain one of Kafka's. */
  private List<String> advertisedBy(String address) {
    try {
      MetadataResponse reply =
          (MetadataResponse)
              ask(address, new MetadataRequest.Builder(List.of(), false).build(METADATA_VERSION));
      return reply.brokers().stream().map(node -> node.host() + ":" + node.port()).toList();
    } catch (IOException | RuntimeException notKafka) {
      return List.of();
    }
  }

  /** Empty if the listener fits the client, or does not tell. */
  private Optional<Diagnosis> misfit(String address) {
    String listens;
    String fix;
    try {
      SaslHandshakeResponse reply =
          (SaslHandshakeResponse)
              ask(
                  address,
                  new SaslHandshakeRequest(
                      new SaslHandshakeRequestData().setMechanism(settings.mechanism()),
                      (short) 1));
      boolean plain = reply.error() == Errors.ILLEGAL_SASL_STATE;
      listens = plain ? "PLAINTEXT" : "SASL_PLAINTEXT";
      if (listens.equals(settings.protocol())) {
        return Optional.empty();
      }
      fix =
          "set kafka.security.protocol="
              + listens
              + (plain
                  ? ", or name a secured listener's port in howdah.kafka."
                  : ". It takes "
                      + reply.enabledMechanisms()
                      + ". For a password, set howdah.kafka.password and kafka.sasl.mechanism. For GSSAPI, "
                      + KerberosDiagnoses.LOG_IN);
    } catch (SSLException alert) {
      if (settings.protocol().endsWith("SSL")) {
        return Optional.empty();
      }
      listens = "TLS";
      fix =
          "set kafka.security.protocol=SSL, or SASL_SSL if it also demands a login, and howdah.tls.truststore if its certificate is private.";
    } catch (IOException | RuntimeException notKafka) {
      return Optional.empty();
    }
    return Optional.of(
        Diagnosis.of(
            address
                + " listens for "
                + listens
                + ", but the client speaks "
                + settings.protocol()
                + ".",
            "",
            fix));
  }

  /** In the clear, and with no credential. */
  private AbstractResponse ask(String address, AbstractRequest question) throws IOException {
    RequestHeader header = new RequestHeader(question.apiKey(), question.version(), "howdah", 1);
    try (Socket socket = connect(address)) {
      byte[] request = Utils.toArray(question.serializeWithHeader(header));
      socket
          .getOutputStream()
          .write(
              ByteBuffer.allocate(4 + request.length).putInt(request.length).put(request).array());
      DataInputStream in = new DataInputStream(socket.getInputStream());
      int size = in.readInt();
      if (size >>> 16 == TLS_ALERT) {
        throw new SSLException("The reply is an alert");
      }
      return AbstractResponse.parseResponse(
          ByteBuffer.wrap(in.readNBytes(Math.min(size, MAX_REPLY))), header);
    }
  }

  private Socket connect(String address) throws IOException {
    Duration left = budget.minus(Threads.since(start));
    int millis = (int) Math.max(100, Math.min(2000, left.toMillis() / 2));
    int colon = address.lastIndexOf(':');
    InetSocketAddress target =
        new InetSocketAddress(
            address.substring(0, Math.max(0, colon)),
            Integer.parseInt(address.substring(colon + 1)));
    // Unlike a plain socket, it lets an interrupt end a wait.
    Socket socket = SocketChannel.open().socket();
    try {
      socket.setSoTimeout(millis);
      socket.connect(target, millis);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }
}
