package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record is not what its reader was told to expect. The message says why. */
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
  public HowdahException at(ConsumerRecord<?, ?> record, String fix) {
    String action =
        "read the record at %s, offset %d"
            .formatted(Span.place(record.topic(), record.partition()), record.offset());
    return new HowdahException(
        DiagnosisTable.message(action, Diagnosis.of(getMessage() + ".", "", fix)));
  }
}
