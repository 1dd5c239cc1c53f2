package io.howdah.streaming.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Between text and a record's bytes, which are UTF-8. */
public final class Records {
  private Records() {}

  public static ProducerRecord<byte[], byte[]> of(
      String topic, @Nullable String key, @Nullable String value) {
    return new ProducerRecord<>(topic, bytes(key), bytes(value));
  }

  public static byte @Nullable [] bytes(@Nullable String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  /** The same record with text in it. */
  public static ConsumerRecord<String, String> asText(ConsumerRecord<byte[], byte[]> record)
      throws MalformedRecord {
    return new ConsumerRecord<>(
        record.topic(),
        record.partition(),
        record.offset(),
        record.timestamp(),
        record.timestampType(),
        record.serializedKeySize(),
        record.serializedValueSize(),
        record.key() == null ? null : text(record.key(), "key"),
        record.value() == null ? null : text(record.value(), "value"),
        record.headers(),
        record.leaderEpoch());
  }

  /** The text of a record's value, which must be there. */
  public static String value(ConsumerRecord<byte[], byte[]> record) throws MalformedRecord {
    return text(present(record.value()), "value");
  }

  public static byte[] present(byte @Nullable [] value) throws MalformedRecord {
    if (value == null) {
      throw new MalformedRecord("its value is null, as a tombstone's is");
    }
    return value;
  }

  /** The same bytes, if they are UTF-8. The part is "key" or "value". */
  public static byte[] checked(byte[] bytes, String part) throws MalformedRecord {
    int highBits = 0;
    for (byte each : bytes) {
      highBits |= each;
    }
    if (highBits < 0 && !isUtf8(ByteBuffer.wrap(bytes))) {
      throw notText(part);
    }
    return bytes;
  }

  static boolean isUtf8(ByteBuffer bytes) {
    try {
      UTF_8.newDecoder().decode(bytes);
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  static MalformedRecord notText(String part) {
    return new MalformedRecord("its " + part + " is not UTF-8 text");
  }

  private static String text(byte[] bytes, String part) throws MalformedRecord {
    return new String(checked(bytes, part), UTF_8);
  }
}
