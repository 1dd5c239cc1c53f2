package io.howdah.streaming.internal.format;

import io.howdah.streaming.internal.kafka.MalformedRecord;
import io.howdah.streaming.internal.kafka.Records;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A source's columns, and the decoder that fills them straight from a record. */
public record RowFormat(StructType schema, Decoder<InternalRow> decoder) {
  public static RowFormat lines() {
    return new RowFormat(
        new StructType().add("value", DataTypes.StringType),
        () -> {
          InternalRow row = new GenericInternalRow(1);
          return record -> {
            row.update(0, text(record.value(), "value"));
            return row;
          };
        });
  }

  public static RowFormat records() {
    return new RowFormat(
        recordsOf(DataTypes.StringType),
        () ->
            record ->
                fill(
                    new GenericInternalRow(6),
                    text(record.key(), "key"),
                    text(record.value(), "value"),
                    record));
  }

  public static RowFormat bytes() {
    StructType header =
        new StructType().add("key", DataTypes.StringType).add("value", DataTypes.BinaryType);
    return new RowFormat(
        recordsOf(DataTypes.BinaryType).add("headers", DataTypes.createArrayType(header)),
        () ->
            record -> {
              InternalRow row = new GenericInternalRow(7);
              Object[] headers = Stream.of(record.headers().toArray()).map(RowFormat::of).toArray();
              row.update(6, new GenericArrayData(headers));
              return fill(row, record.key(), record.value(), record);
            });
  }

  public static <T> RowFormat beans(Encoder<T> encoder, Decoder<T> beans) {
    ExpressionEncoder<T> rows = (ExpressionEncoder<T>) encoder;
    return new RowFormat(
        encoder.schema(),
        () -> {
          Decoder.Session<T> session = beans.open();
          ExpressionEncoder.Serializer<T> serializer = rows.createSerializer();
          return record -> serializer.apply(session.decode(record));
        });
  }

  private static StructType recordsOf(DataType content) {
    return new StructType()
        .add("key", content)
        .add("value", content)
        .add("partition", DataTypes.IntegerType, false)
        .add("offset", DataTypes.LongType, false)
        .add("time", DataTypes.TimestampType, false)
        .add("topic", DataTypes.StringType, false);
  }

  private static InternalRow fill(
      InternalRow row, @Nullable Object key, @Nullable Object value, ConsumerRecord<?, ?> record) {
    row.update(0, key);
    row.update(1, value);
    row.setInt(2, record.partition());
    row.setLong(3, record.offset());
    row.setLong(4, TimeUnit.MILLISECONDS.toMicros(record.timestamp()));
    row.update(5, UTF8String.fromString(record.topic()));
    return row;
  }

  private static InternalRow of(Header header) {
    return new GenericInternalRow(
        new Object[] {UTF8String.fromString(header.key()), header.value()});
  }

  private static @Nullable UTF8String text(byte @Nullable [] bytes, String part)
      throws MalformedRecord {
    return bytes == null ? null : UTF8String.fromBytes(Records.checked(bytes, part));
  }
}
