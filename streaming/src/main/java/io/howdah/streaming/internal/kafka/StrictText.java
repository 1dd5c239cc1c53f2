package io.howdah.streaming.internal.kafka;

import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Decodes text straight from a fetch. It marks bytes that are not UTF-8, since an exception would
 * overtake the records of earlier partitions.
 */
final class StrictText implements Deserializer<String> {
  /** Half of a surrogate pair, to which no bytes decode. */
  private static final String MALFORMED = "\uD800";

  /** The same record, unless it was marked. */
  static ConsumerRecord<String, String> checked(ConsumerRecord<String, String> record)
      throws MalformedRecord {
    if (MALFORMED.equals(record.key())) {
      throw Records.notText("key");
    }
    if (MALFORMED.equals(record.value())) {
      throw Records.notText("value");
    }
    return record;
  }

  @Override
  public @Nullable String deserialize(String topic, byte @Nullable [] bytes) {
    return bytes == null ? null : decode(ByteBuffer.wrap(bytes));
  }

  @Override
  public @Nullable String deserialize(String topic, Headers headers, @Nullable ByteBuffer bytes) {
    return bytes == null ? null : decode(bytes);
  }

  private static String decode(ByteBuffer bytes) {
    String text = Utils.utf8(bytes);
    // Malformed bytes leave a replacement character, but a text may also have one of its own.
    return text.indexOf('\uFFFD') < 0 || Records.isUtf8(bytes.duplicate()) ? text : MALFORMED;
  }
}
