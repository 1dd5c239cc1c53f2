package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.format.Decoder;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Span;
import java.io.Serializable;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How the tasks of one run read one source. It travels to the executors. */
public record Intake<T>(
    UUID id,
    ClientSettings settings,
    boolean failOnLoss,
    @Nullable String deadLetters,
    Decoder<T> decoder)
    implements Serializable {

  public TaskReader<T> open(Span span) {
    return new TaskReader<>(this, span);
  }

  /** Closes this JVM's consumers for the run. An executor's go when they have been idle. */
  public void release() {
    ConsumerPool.closeAll(id);
  }
}
