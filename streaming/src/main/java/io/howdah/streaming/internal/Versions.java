package io.howdah.streaming.internal;

import io.howdah.internal.versions.VersionCheck;

/** The jars that must fit together for this module. */
public final class Versions {
  private static final String CLIENTS = "Depend on org.apache.kafka:kafka-clients:3.9.2.";

  private Versions() {}

  public static void requireForKafka() {
    forKafka().require();
  }

  /**
   * Checks Spark's side too.
   *
   * @param submitted whether spark-submit started this JVM. Its Hadoop is then the cluster's own
   *     choice, which often has Spark's shaded client beside the cluster's jars.
   */
  public static void requireForSpark(boolean submitted) {
    VersionCheck check = submitted ? forKafka() : forKafka().oneHadoop();
    check
        .oneScala()
        .oneLine(
            "Spark",
            "spark-(core|sql|catalyst|streaming|(sql|streaming|token-provider)-kafka-0-10)_2\\.\\d+",
            "A connector must be of Spark's own line: give every org.apache.spark artifact one version.")
        .atLeast("spark-core_2\\.\\d+", "3.5", "Use Spark 3.5.")
        .before("spark-core_2\\.\\d+", "3.6", "Use Spark 3.5.")
        .before(
            "kafka-clients", "4", "Spark's connector is built for Kafka 3's clients. " + CLIENTS)
        .oneLine(
            "Jackson",
            "jackson-(databind|module-scala_2\\.\\d+)",
            "Import one version of com.fasterxml.jackson:jackson-bom.")
        .atLeast("janino|commons-compiler", "3.1", "Depend on org.codehaus.janino 3.1.9.")
        .before(
            "antlr4-runtime", "4.10", "Spark's SQL parser needs org.antlr:antlr4-runtime:4.9.3.")
        .require();
  }

  private static VersionCheck forKafka() {
    return VersionCheck.ofClasspath().atLeast("kafka-clients", "3.4", CLIENTS);
  }
}
