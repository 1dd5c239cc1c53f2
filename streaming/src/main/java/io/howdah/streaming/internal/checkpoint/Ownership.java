package io.howdah.streaming.internal.checkpoint;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The sole right to write to a checkpoint, which ends when its holder dies. */
interface Ownership extends AutoCloseable {
  /** Why this process is the owner no longer, as far as it has noticed. */
  Optional<HowdahException> loss();

  @Override
  void close();

  /** Names this process for whoever is refused. */
  static String thisProcess() {
    return System.getProperty("user.name")
        + ", process "
        + ManagementFactory.getRuntimeMXBean().getName()
        + ", since "
        + Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }

  static HowdahException refusal(Object checkpoint, String owner) {
    return new HowdahException(
        DiagnosisTable.message(
            "use the checkpoint " + checkpoint,
            Diagnosis.of(
                "a query that is running owns it.",
                "its owner is " + owner,
                "stop that query first, or give this one another name or another howdah.checkpoints.")));
  }
}
