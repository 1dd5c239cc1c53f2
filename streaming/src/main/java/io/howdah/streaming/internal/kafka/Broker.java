package io.howdah.streaming.internal.kafka;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaFuture;
import org.jspecify.annotations.Nullable;

/** The admin client of one Kafka cluster, whose failures are explained. Thread-safe. */
public final class Broker implements AutoCloseable {
  private final ClientSettings settings;
  private @Nullable Admin admin;
  private boolean probed;
  private boolean closed;

  public Broker(ClientSettings settings) {
    this.settings = settings;
  }

  public ClientSettings settings() {
    return settings;
  }

  /** Throws unless a client may be made now. */
  synchronized void requireUsable() {
    if (closed) {
      throw closedError();
    }
    if (!probed) {
      BrokerProbe.requireFittingListener(settings);
      probed = true;
    }
  }

  public synchronized Admin admin() {
    requireUsable();
    if (admin == null) {
      admin = settings.newAdmin();
    }
    return admin;
  }

  /** Makes a request and waits for its answer. The action completes "Could not". */
  public <T> T call(String action, Function<Admin, KafkaFuture<T>> request) {
    try {
      return request.apply(admin()).get();
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    } catch (ExecutionException e) {
      throw KafkaDiagnoses.explain(action, settings, Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  /** The brokers, as they advertise themselves. */
  public List<String> nodes() {
    return call("list the brokers", client -> client.describeCluster().nodes()).stream()
        .map(node -> node.host() + ":" + node.port())
        .sorted()
        .toList();
  }

  static HowdahException closedError() {
    return new HowdahException("The Kafka client is closed.");
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
