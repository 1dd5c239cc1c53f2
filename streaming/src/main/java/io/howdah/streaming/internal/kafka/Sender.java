package io.howdah.streaming.internal.kafka;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One client's producer, and another for each size of batch that a topic is limited to.
 * Thread-safe.
 */
public final class Sender implements AutoCloseable {
  private final ClientSettings settings;
  private final Topics topics;
  private final Map<String, ClientSettings> known = new ConcurrentHashMap<>();
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();
  private final Map<ClientSettings, KafkaProducer<byte[], byte[]>> producers = new HashMap<>();
  private boolean closed;

  public Sender(ClientSettings settings, Topics topics) {
    this.settings = settings;
    this.topics = topics;
  }

  public <T extends @Nullable Object> void send(
      String topic, Iterable<T> values, Function<T, ProducerRecord<byte[], byte[]>> toRecord) {
    // A broker makes any topic that a producer asks for, so a misspelt name would swallow records.
    ClientSettings writer =
        Objects.requireNonNullElseGet(known.remove(topic), () -> topics.writerFor(topic));
    Lock shared = inUse.readLock();
    shared.lock();
    try {
      Delivery delivery = new Delivery(producer(writer), settings, topic);
      values.forEach(value -> delivery.send(toRecord.apply(value)));
      delivery.finish();
      known.put(topic, writer);
    } finally {
      shared.unlock();
    }
  }

  /** Ends the producer, which would go on asking for a deleted topic and so bring it back. */
  public void forgetTopics() {
    Lock sole = inUse.writeLock();
    sole.lock();
    try {
      known.clear();
      closeProducer();
    } finally {
      sole.unlock();
    }
  }

  private synchronized KafkaProducer<byte[], byte[]> producer(ClientSettings writer) {
    if (closed) {
      throw Broker.closedError();
    }
    return producers.computeIfAbsent(writer, ClientSettings::newProducer);
  }

  private synchronized void closeProducer() {
    producers.values().forEach(producer -> producer.close(settings.timeout()));
    producers.clear();
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    forgetTopics();
  }
}
