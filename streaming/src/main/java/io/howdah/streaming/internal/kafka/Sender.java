package io.howdah.streaming.internal.kafka;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** One client's producer. Thread-safe. */
public final class Sender implements AutoCloseable {
  private final ClientSettings settings;
  private final Topics topics;
  private final Set<String> known = ConcurrentHashMap.newKeySet();
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();
  private @Nullable KafkaProducer<byte[], byte[]> producer;
  private boolean closed;

  public Sender(ClientSettings settings, Topics topics) {
    this.settings = settings;
    this.topics = topics;
  }

  public <T extends @Nullable Object> void send(
      String topic, Iterable<T> values, Function<T, ProducerRecord<byte[], byte[]>> toRecord) {
    // A broker makes any topic that a producer asks for, so a misspelt name would swallow records.
    if (!known.remove(topic)) {
      topics.describe(List.of(topic));
    }
    Lock shared = inUse.readLock();
    shared.lock();
    try {
      Delivery delivery = new Delivery(producer(), settings, topic);
      values.forEach(value -> delivery.send(toRecord.apply(value)));
      delivery.finish();
      known.add(topic);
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

  private synchronized KafkaProducer<byte[], byte[]> producer() {
    if (closed) {
      throw Broker.closedError();
    }
    if (producer == null) {
      producer = settings.newProducer();
    }
    return producer;
  }

  private synchronized void closeProducer() {
    if (producer != null) {
      producer.close(settings.timeout());
      producer = null;
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    forgetTopics();
  }
}
