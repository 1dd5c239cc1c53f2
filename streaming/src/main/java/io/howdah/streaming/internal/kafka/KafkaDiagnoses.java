package io.howdah.streaming.internal.kafka;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import io.howdah.internal.security.KerberosDiagnoses;
import io.howdah.internal.security.TlsDiagnoses;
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
                  "stop those consumers, or choose another group."),
              row(
                  "SaslAuthenticationException: Authentication failed.*(?:invalid credentials|Invalid username or password)",
                  "the broker refuses the user or the password.",
                  "check howdah.kafka.user, howdah.kafka.password and kafka.sasl.mechanism."),
              row(
                  "Client SASL mechanism '(.*)' not enabled in the server, enabled mechanisms are (.*)",
                  "the broker does not take $1.",
                  "set kafka.sasl.mechanism to one of $2."),
              row(
                  "Could not find a 'KafkaClient' entry",
                  "SASL needs a login, and the config has none.",
                  "set howdah.kafka.password, or " + KerberosDiagnoses.LOG_IN),
              row(
                  "Value not specified for key .* in JAAS config|JAAS config entry not terminated",
                  "kafka.sasl.jaas.config cannot be parsed.",
                  "quote its values and end it with a semicolon, or set howdah.kafka.password in its place."),
              row(
                  "(Topic|Group|Cluster)AuthorizationException",
                  "the broker's access lists do not let this user do that.",
                  "have an admin grant it on the $1 with kafka-acls."))
          .then(TlsDiagnoses.TABLE)
          .then(KerberosDiagnoses.TABLE);

  private KafkaDiagnoses() {}

  /** Howdah's exception for one of Kafka's. The action completes "Could not". */
  public static HowdahException explain(String action, ClientSettings settings, Throwable failure) {
    if (failure instanceof InterruptException interrupt) {
      return Threads.interrupted(interrupt);
    }
    for (Throwable cause : StackTraces.causes(failure)) {
      // A failed login, which Kafka has wrapped.
      if (cause instanceof HowdahException explained) {
        return explained;
      }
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
