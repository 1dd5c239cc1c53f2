package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.internal.Threads;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/**
 * Finds out why a call timed out. Kafka's clients say the same for a dead broker as for one that
 * advertises an address which leads nowhere, and do not reveal that address.
 */
public final class BrokerProbe {
  /** The oldest version that can ask for no topics and that Kafka 4 still speaks. */
  private static final short METADATA_VERSION = 4;

  private static final int MAX_REPLY = 1 << 20;

  private final ClientSettings settings;
  private final long start = System.nanoTime();

  private BrokerProbe(ClientSettings settings) {
    this.settings = settings;
  }

  public static Diagnosis whySilent(ClientSettings settings, Throwable failure) {
    return new BrokerProbe(settings).diagnose(failure.toString());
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
    List<String> advertised = advertisedBy(open.get());
    if (advertised.isEmpty()) {
      return Diagnosis.of(
          open.get() + " takes connections, but Kafka did not answer there.",
          evidence,
          "check that it is a broker's port, that kafka.security.protocol is the listener's, and that this machine reaches the broker's advertised.listeners.");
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
    RequestHeader header = new RequestHeader(ApiKeys.METADATA, METADATA_VERSION, "howdah", 1);
    try (Socket socket = connect(address)) {
      byte[] request =
          Utils.toArray(
              new MetadataRequest.Builder(List.of(), false)
                  .build(METADATA_VERSION)
                  .serializeWithHeader(header));
      DataOutputStream out = new DataOutputStream(socket.getOutputStream());
      out.writeInt(request.length);
      out.write(request);
      DataInputStream in = new DataInputStream(socket.getInputStream());
      ByteBuffer reply = ByteBuffer.wrap(in.readNBytes(Math.min(in.readInt(), MAX_REPLY)));
      return ((MetadataResponse) AbstractResponse.parseResponse(reply, header))
          .brokers().stream().map(node -> node.host() + ":" + node.port()).toList();
    } catch (IOException | RuntimeException notKafka) {
      return List.of();
    }
  }

  private Socket connect(String address) throws IOException {
    Duration left = settings.timeout().minus(settings.patience()).minus(Threads.since(start));
    int millis = (int) Math.max(100, Math.min(2000, left.toMillis() / 2));
    int colon = address.lastIndexOf(':');
    InetSocketAddress target =
        new InetSocketAddress(
            address.substring(0, Math.max(0, colon)),
            Integer.parseInt(address.substring(colon + 1)));
    Socket socket = new Socket();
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
