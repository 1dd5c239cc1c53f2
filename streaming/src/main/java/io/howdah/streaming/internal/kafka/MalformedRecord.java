package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.streaming.internal.DiagnosedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record is not what its reader was told to expect. The message completes "cannot be read:". */
public final class MalformedRecord extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int MAX_REASON = 300;

  public MalformedRecord(String reason) {
    // With no stack trace, which a flood of dead letters would pay for.
    super(
        reason.length() > MAX_REASON ? reason.substring(0, MAX_REASON) + "..." : reason,
        null,
        false,
        false);
  }

  /** The error for the user, which says where the record is. */
  public DiagnosedException at(ConsumerRecord<?, ?> record, String fix) {
    String cause =
        "the record at %s, offset %d cannot be read: %s."
            .formatted(
                Span.place(record.topic(), record.partition()), record.offset(), getMessage());
    return new DiagnosedException("read a record", Diagnosis.of(cause, "", fix), null);
  }
}
