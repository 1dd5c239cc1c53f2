package io.howdah.streaming.internal.source;

import static java.util.Objects.requireNonNull;

import io.howdah.streaming.internal.format.Decoder;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Consumers;
import io.howdah.streaming.internal.kafka.MalformedRecord;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.kafka.SpanReader;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.jspecify.annotations.Nullable;

/**
 * One task's values from one span. Spark's own reader seeks after each poll, which throws away what
 * was fetched ahead, and copies each record twice before a query can parse it. Not thread-safe.
 */
public final class TaskReader<T> implements PartitionReader<T> {
  private final Intake<T> intake;
  private final Decoder.Session<T> decoder;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final SpanReader<byte[]> records;
  private @Nullable DeadLetters deadLetters;
  private @Nullable T value;
  private boolean finished;
  private boolean closed;

  TaskReader(Intake<T> intake, Span span) {
    this.intake = intake;
    decoder = intake.decoder().open();
    consumer = ConsumerPool.borrow(intake, span.partition());
    ClientSettings settings = intake.settings();
    records =
        new SpanReader<>(
            consumer, settings, List.of(span), 1, settings.outageLimit(), intake.failOnLoss());
  }

  @Override
  public boolean next() {
    if (finished) {
      return false;
    }
    for (var record = records.next(); record != null; record = records.next()) {
      try {
        value = decoder.decode(record);
        return true;
      } catch (MalformedRecord e) {
        reject(record, e);
      }
    }
    finished = true;
    // Before the task's output is committed.
    if (deadLetters != null) {
      deadLetters.flush();
    }
    return false;
  }

  @Override
  public T get() {
    return requireNonNull(value);
  }

  /** The values, for a task that is to close this reader when it ends. */
  public Iterator<T> iterator() {
    return new Iterator<>() {
      private boolean ready;

      @Override
      public boolean hasNext() {
        ready = ready || TaskReader.this.next();
        return ready;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        ready = false;
        return get();
      }
    };
  }

  private void reject(ConsumerRecord<byte[], byte[]> record, MalformedRecord why) {
    String topic = intake.deadLetters();
    if (topic == null) {
      throw why.at(
          record,
          "send such records aside with streaming.from(topic).deadLetters(otherTopic), or take them as they are with bytes(). Then submit the same name again.");
    }
    if (deadLetters == null) {
      deadLetters = new DeadLetters(intake.settings(), topic);
    }
    deadLetters.send(record, why);
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (finished) {
      ConsumerPool.giveBack(intake, consumer);
    } else {
      Consumers.close(consumer);
    }
    if (deadLetters != null) {
      deadLetters.close();
    }
  }
}
