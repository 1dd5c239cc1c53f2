package io.howdah.streaming.internal.spark;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.hadoop.internal.HadoopDiagnoses;
import io.howdah.internal.Secrets;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import io.howdah.streaming.internal.kafka.BrokerProbe;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.KafkaDiagnoses;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** The known failures of streams. */
public final class StreamDiagnoses {
  private static final String ANEW =
      "submit the new query under a new name, or call deleteCheckpoint(name) to start this one anew.";

  private static final DiagnosisTable TABLE =
      new DiagnosisTable(
              row(
                  "Partition (\\S+)'s offset was changed from (\\d+) to (\\d+)",
                  "the checkpoint is at offset $2 of $1, which ends at $3: it was cut short or made anew.",
                  ANEW),
              row(
                  "Set\\((.*?)\\) are gone",
                  "the checkpoint has offsets of $1, which the query no longer reads.",
                  ANEW),
              row(
                  "There are \\[(\\d+)] sources in the checkpoint offsets and now there are \\[(\\d+)]|StateSchemaNotCompatible|Provided schema doesn't match",
                  "the checkpoint was written by a query with other sources or other state.",
                  ANEW),
              row(
                  "UnknownTopicOrPartitionException",
                  "a topic of the query was deleted.",
                  "make the topic again, and call deleteCheckpoint(name) to start the query anew."),
              row(
                  "Append output mode not supported when there are streaming aggregations",
                  "an aggregate changes, so it cannot be appended.",
                  "call outputMode(\"update\") or outputMode(\"complete\") on the writer, or add a watermark and a window."),
              row(
                  "Only one StreamingContext may be started",
                  "Spark runs one DStream at a time in a JVM.",
                  "stop the other one first, or use structured queries, of which any number run."),
              row(
                  "No output operations registered",
                  "the DStream has no output.",
                  "call foreachRDD, print or another output on it before submit."),
              row(
                  "The checkpoint directory has not been set",
                  "the DStream keeps state, which a restart would lose while its offsets stay.",
                  "use a structured query, whose state survives. If state may start empty each time, call context().checkpoint(folder) on the DStream."),
              row(
                  "(?:NotSerializableException|not serializable result): ([\\w.$]+)",
                  "Spark must send a $1 to its tasks, and cannot serialize it.",
                  "make it Serializable, or keep it out of lambdas. Map a ConsumerRecord to its fields before a window, a shuffle or collect."),
              row(
                  "OutOfMemoryError|Java heap space",
                  "Spark ran out of memory.",
                  "give it more heap, lower maxOffsetsPerTrigger, or bound the query's state with a watermark."))
          .then(KafkaDiagnoses.TABLE);

  private StreamDiagnoses() {}

  /** Howdah's exception for a call into Spark. The action completes "Could not". */
  static HowdahException explain(String action, Exception failure) {
    return TABLE
        .find(failure)
        .filter(known -> !(failure instanceof HowdahException))
        .map(known -> new HowdahException(DiagnosisTable.message(action, known), failure))
        .orElseGet(() -> HadoopDiagnoses.explain(action, failure));
  }

  /** Why a run failed. */
  public static Diagnosis of(Throwable failure, ClientSettings kafka) {
    List<Throwable> causes = StackTraces.causes(failure);
    for (Throwable cause : causes) {
      if (cause instanceof HowdahException ours
          && (ours instanceof UnreachableException || !DiagnosisTable.of(ours).fix().isEmpty())) {
        return DiagnosisTable.of(ours);
      }
    }
    if (KafkaDiagnoses.isSilence(failure)) {
      return BrokerProbe.whySilent(kafka, causes.get(causes.size() - 1));
    }
    return TABLE
        .find(failure)
        .or(() -> HadoopDiagnoses.TABLE.find(failure))
        .orElseGet(() -> thrown(causes.get(causes.size() - 1)));
  }

  private static Diagnosis thrown(Throwable root) {
    String evidence =
        StackTraces.find(trace(root)).map(Object::toString).orElse(Secrets.mask(root.toString()));
    return Diagnosis.of(
        "a batch threw " + root.getClass().getSimpleName() + ".",
        evidence,
        "mend the cause and submit the same name again. The batch that failed is then repeated.");
  }

  public static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return Secrets.mask(text.toString());
  }
}
