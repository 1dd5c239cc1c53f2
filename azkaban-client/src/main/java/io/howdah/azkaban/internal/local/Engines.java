package io.howdah.azkaban.internal.local;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.internal.launcher.HadoopSetup;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import java.util.List;

/** Tells whether jobs can run on this machine, with the optional modules and the config at hand. */
final class Engines {
  static final boolean HAS_YARN = isPresent("yarn/Yarn");

  private Engines() {}

  /** Adds what stands in the way of jobs of this type. */
  static void check(String type, List<String> jobs, ClusterConfig cluster, Problems problems) {
    String subject =
        "job \"%s\"%s has the type %s"
            .formatted(
                jobs.get(0), jobs.size() > 1 ? ", like " + (jobs.size() - 1) + " more," : "", type);
    String stub = "stub it with stubType(\"" + type + "\", ...).";
    if (!JobTypes.KNOWN.contains(type)) {
      problems.add(subject + ", which cannot run here: " + stub);
    } else if (type.equals(JobTypes.HIVE)) {
      if (!isPresent("hive/EmbeddedHive")) {
        problems.add(subject + ". Add the dependency io.howdah:howdah-hive-embedded, or " + stub);
      } else if (cluster.localDirectory().isEmpty()
          && cluster.siteFiles().isEmpty()
          && cluster.asMap().keySet().stream()
              .noneMatch(
                  key -> key.matches(".*metastore(\\.thrift)?(\\.uris)?|javax\\.jdo\\..*"))) {
        problems.add(subject + ", and " + Keys.METASTORE.missing());
      }
    } else if (type.equals(JobTypes.HADOOP_JAVA)) {
      if (HAS_YARN) {
        HadoopSetup.problems(cluster)
            .forEach(problem -> problems.add(subject + ", and " + problem));
      } else {
        problems.add(subject + ". Add the dependency io.howdah:howdah-yarn-client, or " + stub);
      }
    }
  }

  private static boolean isPresent(String entryClass) {
    return Engines.class.getResource("/io/howdah/" + entryClass + ".class") != null;
  }
}
