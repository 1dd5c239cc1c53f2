package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Delivery;
import io.howdah.streaming.internal.kafka.MalformedRecord;
import io.howdah.streaming.internal.kafka.Records;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** One task's unreadable records, sent on with their bytes and headers unchanged. */
final class DeadLetters implements AutoCloseable {
  private final String topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final Delivery delivery;

  DeadLetters(ClientSettings settings, String topic) {
    this.topic = topic;
    producer = settings.newProducer();
    delivery = new Delivery(producer, settings, topic);
  }

  void send(ConsumerRecord<byte[], byte[]> record, MalformedRecord why) {
    Headers headers =
        new RecordHeaders(record.headers().toArray())
            .add("howdah.topic", Records.bytes(record.topic()))
            .add("howdah.partition", Records.bytes("" + record.partition()))
            .add("howdah.offset", Records.bytes("" + record.offset()))
            .add("howdah.error", Records.bytes(why.getMessage()));
    delivery.send(new ProducerRecord<>(topic, null, record.key(), record.value(), headers));
  }

  void flush() {
    delivery.finish();
  }

  @Override
  public void close() {
    try {
      flush();
    } finally {
      producer.close(Duration.ZERO);
    }
  }
}
