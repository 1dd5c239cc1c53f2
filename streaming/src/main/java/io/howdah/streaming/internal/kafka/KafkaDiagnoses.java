package io.howdah.streaming.internal.kafka;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.TimeoutException;

/** The known failures of Kafka's clients. */
public final class KafkaDiagnoses {
  public static final DiagnosisTable TABLE =
      new DiagnosisTable(
          row(
              "No resolvable bootstrap urls",
              "no broker's name in howdah.kafka resolves on this machine.",
              "correct the name, or add it to your DNS or hosts file."),
          row(
              "ConfigException: Invalid value .*? for configuration ([\\w.]+)",
              "the value of kafka.$1 is not one that Kafka's client takes.",
              "correct it in the config."),
          row(
              "TopicExistsException",
              "the topic exists already.",
              "use it, delete it first, or choose another name. topics() lists those that exist."),
          row(
              "InvalidReplicationFactorException",
              "the cluster cannot keep that many copies.",
              "leave the replication out, or give at most the number of brokers."),
          row(
              "InvalidPartitionsException",
              "the number of partitions is not allowed.",
              "give at least 1."),
          row(
              "RecordTooLargeException",
              "a record is larger than Kafka takes.",
              "send less in a record, or raise both kafka.max.request.size and the topic's max.message.bytes."),
          row(
              "UnknownMemberIdException",
              "the group has live members, so nobody else may commit for it.",
              "stop those consumers, or choose another group."));

  private KafkaDiagnoses() {}

  /** Howdah's exception for one of Kafka's. The action completes "Could not". */
  public static HowdahException explain(String action, ClientSettings settings, Throwable failure) {
    if (failure instanceof InterruptException interrupt) {
      return Threads.interrupted(interrupt);
    }
    return isSilence(failure)
        ? new UnreachableException(
            DiagnosisTable.message(action, BrokerProbe.whySilent(settings, failure)), failure)
        : TABLE.explain(action, failure);
  }

  /** Whether the failure, or one of its causes, is Kafka's word for no answer. */
  public static boolean isSilence(Throwable failure) {
    return StackTraces.causes(failure).stream()
        .anyMatch(cause -> cause instanceof TimeoutException || cause instanceof NetworkException);
  }
}
