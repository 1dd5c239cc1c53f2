package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.pack.ClasspathPackager;
import io.howdah.internal.pack.Target;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Packages a batch's main class for a cluster that has Spark's distribution. */
final class SparkPackager {
  /** What the distribution has beyond the modules that {@code spark.provides} is made from. */
  private static final List<String> DISTRIBUTION =
      List.of(
          "org/apache/spark/ml/",
          "org/apache/spark/mllib/",
          "org/apache/spark/graphx/",
          "org/apache/spark/sql/hive/",
          "org/apache/spark/deploy/yarn/",
          "breeze/",
          "spire/");

  private static final String KAFKA_SOURCE = "org.apache.spark.sql.kafka010.KafkaSourceProvider";

  private SparkPackager() {}

  static Bundle pack(BatchSpec spec, ClusterConfig config) {
    Class<?> main = spec.mainClass().orElseThrow();
    ClassLoader loader =
        Objects.requireNonNullElseGet(main.getClassLoader(), ClassLoader::getSystemClassLoader);
    // Howdah's hadoop module brings Hadoop's unshaded jars, whose classes Spark has in other jars.
    List<String> catalogs =
        loader.getResource("META-INF/howdah/hadoop.provides") == null
            ? List.of("spark.provides")
            : List.of("spark.provides", "hadoop.provides");
    Target target =
        new Target(
            catalogs, Stream.concat(Target.LOGGING.stream(), DISTRIBUTION.stream()).toList(), true);
    Packaging packaging = spec.packaging().orElse(Packaging.defaults());

    Bundle bundle =
        ClasspathPackager.pack(config, target, packaging, loader, List.of(main.getName()));
    if (!lacksKafkaSource(bundle)) {
      return bundle;
    }
    bundle.close();
    return ClasspathPackager.pack(
        config, target, packaging, loader, List.of(main.getName(), KAFKA_SOURCE));
  }

  /** Spark finds its Kafka source by the word "kafka", so no reference leads to it. */
  private static boolean lacksKafkaSource(Bundle bundle) {
    return bundle.shipment().leftBehind().keySet().stream()
            .anyMatch(name -> name.startsWith("spark-sql-kafka"))
        && (bundle.packages().contains("io/howdah/streaming/")
            || bundle.jobClasses().stream().anyMatch(type -> type.texts().contains("kafka")));
  }

  static boolean shipsHowdah(Bundle bundle) {
    return bundle.shipment().entries().contains("io/howdah/ClusterConfig.class")
        || bundle.shipment().libraries().stream()
            .anyMatch(library -> library.startsWith("howdah-core"));
  }
}
