package io.howdah.testkit.internal;

import io.howdah.InvalidInputException;
import io.howdah.testkit.MiniService;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a mini cluster was asked to be. */
public record Plan(
    Set<MiniService> services,
    Map<MiniService, Map<String, String>> settings,
    String hadoopVersion,
    Path hadoopJavaHome,
    boolean historyServer,
    boolean highlyAvailable,
    boolean standaloneSpark) {

  public Plan {
    if (highlyAvailable) {
      Map<String, String> hdfs = Standbys.settings();
      hdfs.putAll(settings.getOrDefault(MiniService.HDFS, Map.of()));
      settings = new HashMap<>(settings);
      settings.put(MiniService.HDFS, hdfs);
    }
  }

  /** The services, and those that they stand on. */
  public static Set<MiniService> withNeeds(Collection<MiniService> services) {
    if (services.isEmpty()) {
      throw new InvalidInputException(
          "The mini cluster",
          List.of("it has no services. Name at least one, such as MiniService.YARN."));
    }
    Set<MiniService> all = EnumSet.copyOf(services);
    if (all.contains(MiniService.YARN) || all.contains(MiniService.METASTORE)) {
      all.add(MiniService.HDFS);
    }
    return all;
  }

  boolean has(MiniService service) {
    return services.contains(service);
  }

  /** The user's settings for a service, which win over the testkit's. */
  Map<String, String> settingsOf(MiniService service) {
    return settings.getOrDefault(service, Map.of());
  }
}
