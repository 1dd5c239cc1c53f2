package io.howdah.benchmarks;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Fetches a peer whose jars must stay off this JVM's classpath. */
public final class PeerJars {
  private PeerJars() {}

  /**
   * The jars of the {@code g:a:v} roots and what they need, but for the {@code g:a} exclusions, of
   * which {@code *:*} is one.
   */
  public static List<Path> resolve(List<String> roots, List<String> excluded)
      throws DependencyResolutionException {
    ContextOverrides.Builder overrides = ContextOverrides.create().withUserSettings(true);
    Optional.ofNullable(System.getProperty("localRepository"))
        .map(Path::of)
        .ifPresent(overrides::withLocalRepositoryOverride);
    List<Exclusion> exclusions =
        excluded.stream()
            .map(id -> new Exclusion(id.split(":")[0], id.split(":")[1], "*", "*"))
            .toList();
    try (Context maven = Runtimes.INSTANCE.getRuntime().create(overrides.build())) {
      CollectRequest request =
          new CollectRequest(
              roots.stream()
                  .map(id -> new Dependency(new DefaultArtifact(id), "runtime", false, exclusions))
                  .toList(),
              List.of(),
              maven.remoteRepositories());
      return maven
          .repositorySystem()
          .resolveDependencies(
              maven.repositorySystemSession(), new DependencyRequest(request, null))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    }
  }
}
