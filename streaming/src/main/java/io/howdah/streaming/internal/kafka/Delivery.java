package io.howdah.streaming.internal.kafka;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Some records on their way to one topic, which either all arrive or give an error. */
public final class Delivery implements Callback {
  private final KafkaProducer<byte[], byte[]> producer;
  private final ClientSettings settings;
  private final String topic;
  private final AtomicLong acknowledged = new AtomicLong();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private long sent;

  public Delivery(KafkaProducer<byte[], byte[]> producer, ClientSettings settings, String topic) {
    this.producer = producer;
    this.settings = settings;
    this.topic = topic;
  }

  /** Throws if an earlier record has failed, since each later one could wait out a timeout too. */
  public void send(ProducerRecord<byte[], byte[]> record) {
    if (failure.get() != null) {
      finish();
    }
    sent++;
    try {
      var unused = producer.send(record, this);
    } catch (KafkaException e) {
      throw KafkaDiagnoses.explain(action(), settings, e);
    }
  }

  /** Waits for each record's answer. */
  public void finish() {
    try {
      producer.flush();
    } catch (KafkaException e) {
      failure.compareAndSet(null, e);
    }
    Exception failed = failure.get();
    if (failed != null) {
      throw KafkaDiagnoses.explain(action(), settings, failed);
    }
  }

  @Override
  public void onCompletion(RecordMetadata metadata, @Nullable Exception error) {
    if (error == null) {
      acknowledged.incrementAndGet();
    } else {
      failure.compareAndSet(null, error);
    }
  }

  private String action() {
    return "send all records to \"%s\" (%d of the first %d were acknowledged)"
        .formatted(topic, acknowledged.get(), sent);
  }
}
