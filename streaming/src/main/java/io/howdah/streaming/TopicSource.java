package io.howdah.streaming;

import io.howdah.streaming.internal.Engine;
import io.howdah.streaming.internal.format.Beans;
import io.howdah.streaming.internal.format.Decoder;
import io.howdah.streaming.internal.format.RowFormat;
import io.howdah.streaming.internal.kafka.Records;
import io.howdah.streaming.internal.source.Subscription;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.streaming.api.java.JavaDStream;

/**
 * Topics to read, and how. Immutable.
 *
 * <p>A new reader starts at the earliest offset. A record that cannot be read fails the run with
 * its topic, partition and offset, unless there is a topic for {@link #deadLetters}. Each method
 * that gives a stream checks that the topics exist.
 */
public final class TopicSource {
  private final Engine engine;
  private final Subscription subscription;
  private final char separator;

  TopicSource(Engine engine, Subscription subscription, char separator) {
    this.engine = engine;
    this.subscription = subscription;
    this.separator = separator;
  }

  /** Sends records that cannot be read to that topic, with headers that say where from and why. */
  public TopicSource deadLetters(String topic) {
    return new TopicSource(engine, subscription.withDeadLetters(topic), separator);
  }

  /**
   * Sets an option of Spark's Kafka source, such as {@code startingOffsets}, {@code
   * maxOffsetsPerTrigger}, {@code failOnDataLoss} or any {@code kafka.*} key.
   */
  public TopicSource option(String key, String value) {
    return new TopicSource(engine, subscription.withOption(key, value), separator);
  }

  /** The character between the cells of {@link #csv}; by default a comma. */
  public TopicSource separator(char between) {
    return new TopicSource(engine, subscription, between);
  }

  /** Each record's text, in the column {@code value}. A tombstone's is null. */
  public Dataset<String> lines() {
    return engine.read(subscription, RowFormat.lines()).as(Encoders.STRING());
  }

  /**
   * The columns {@code key} and {@code value} as text or null, {@code partition}, {@code offset},
   * {@code time} and {@code topic}.
   */
  public Dataset<Row> records() {
    return engine.read(subscription, RowFormat.records());
  }

  /** Like {@link #records()}, with the key and the value as bytes, and with {@code headers}. */
  public Dataset<Row> bytes() {
    return engine.read(subscription, RowFormat.bytes());
  }

  /** Each record's JSON object as a bean. A primitive field is required; others may be absent. */
  public <T> Dataset<T> json(Class<T> bean) {
    return beans(bean, Beans.json(bean));
  }

  /**
   * Each record's line of CSV as a bean.
   *
   * @param columns the property of each cell; by default the bean's fields, as they are declared
   */
  public <T> Dataset<T> csv(Class<T> bean, String... columns) {
    return beans(bean, Beans.csv(bean, separator, List.of(columns)));
  }

  /**
   * Each record's text, in batches, from where the consumer group stopped. Add outputs, and pass it
   * to {@link Streaming#submit(JavaDStreamLike)}.
   */
  public JavaDStream<String> dstream(String group, Duration interval) {
    return engine.dstream(subscription, group, interval, () -> Records::value);
  }

  /** Like {@link #dstream}, with whole records, of which the key and the value may be null. */
  public JavaDStream<ConsumerRecord<String, String>> recordDStream(
      String group, Duration interval) {
    return engine.dstream(subscription, group, interval, () -> Records::asText);
  }

  private <T> Dataset<T> beans(Class<T> bean, Decoder<T> decoder) {
    Encoder<T> encoder = Encoders.bean(bean);
    return engine.read(subscription, RowFormat.beans(encoder, decoder)).as(encoder);
  }
}
