package io.howdah.azkaban.internal.local;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.azkaban.internal.model.HiveQueries;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveScript;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Runs hive jobs in this JVM, each in a session of its own. Loaded only if there is such a job. */
final class HiveJobs {
  private HiveJobs() {}

  static Map<String, String> run(Attempt attempt, ClusterConfig cluster) throws IOException {
    Map<String, String> properties = attempt.properties();
    String action = properties.getOrDefault(HiveQueries.ACTION, HiveQueries.EXECUTE);
    if (!action.equals(HiveQueries.EXECUTE) || properties.containsKey(HiveQueries.URL)) {
      throw new HowdahException(
          "Only a script or a query in the project can run here. Stub this job.");
    }
    Optional<Path> file = HiveQueries.file(properties).map(attempt.directory()::resolve);
    String hql =
        file.isPresent()
            ? read(file.get())
            : HiveQueries.inline(properties)
                .orElseGet(() -> Attempt.require(properties, HiveQueries.SCRIPT));
    Map<String, String> variables = Layers.withPrefix("hivevar.", properties);
    HiveScript script =
        HiveScript.builder()
            .name(file.map(path -> path.getFileName().toString()).orElse(HiveQueries.QUERY))
            .text(new HiveFiles(attempt, variables).anchor(hql))
            .hivevars(variables)
            .build();
    ClusterConfig.Builder settings =
        cluster.toBuilder().setAll(Layers.withPrefix("hiveconf.", properties));
    String user = Attempt.require(properties, JobTypes.PROXY_USER);
    // With a ticket cache only the login knows the user, and naming another is refused.
    ClusterConfig config = (user.equals(cluster.user()) ? settings : settings.user(user)).build();
    Thread.currentThread().setContextClassLoader(attempt.loader());
    // Azkaban lets a script run shell commands, as it lets any job.
    try (OutputStream log = new FileOutputStream(attempt.log().toFile(), true);
        EmbeddedHive hive = EmbeddedHive.builder(config).allowShell().out(log).info(log).open()) {
      hive.runScript(script);
    }
    return Map.of();
  }

  static String read(Path file) {
    return HiveScript.builder().file(file).build().text();
  }
}
