package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import io.howdah.HowdahException;
import io.howdah.testkit.MiniCluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.internal.impl.DefaultLocalPathComposer;
import org.eclipse.aether.internal.impl.LocalPathComposer;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferEvent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's jars. Each is named in {@code locks/<name>.lock}, so no POM is read and every machine
 * gets the same ones. Maven's resolver fetches them, with the user's own Maven settings.
 */
public final class LockedClasspath {
  private static final Logger LOG = LoggerFactory.getLogger(MiniCluster.class);
  private static final Map<String, List<Path>> RESOLVED = new HashMap<>();

  private LockedClasspath() {}

  static boolean exists(String name) {
    return LockedClasspath.class.getResource(resource(name)) != null;
  }

  public static synchronized List<Path> resolve(String name) {
    return RESOLVED.computeIfAbsent(name, LockedClasspath::find);
  }

  /** The local repository, as far as it is known without reading Maven's settings. */
  static Path usualRepository() {
    return buildsRepository()
        .orElseGet(() -> Path.of(System.getProperty("user.home"), ".m2", "repository"))
        .toAbsolutePath();
  }

  /** Surefire says where the build that runs this test keeps its repository. */
  private static Optional<Path> buildsRepository() {
    return Optional.ofNullable(System.getProperty("localRepository")).map(Path::of);
  }

  /** Maven's resolver takes half a second to start, so it is asked only when a jar is missing. */
  private static List<Path> find(String name) {
    List<String> coordinates = read(name);
    Path repository = usualRepository();
    LocalPathComposer layout = new DefaultLocalPathComposer();
    List<Path> jars =
        coordinates.stream()
            .map(
                line ->
                    repository.resolve(layout.getPathForArtifact(new DefaultArtifact(line), true)))
            .toList();
    return jars.stream().allMatch(Files::isRegularFile) ? jars : fetch(name, coordinates);
  }

  private static List<Path> fetch(String name, List<String> coordinates) {
    try (Context maven = openMaven(new Progress(name, coordinates.size()))) {
      List<ArtifactRequest> requests =
          coordinates.stream()
              .map(
                  line ->
                      new ArtifactRequest(
                          new DefaultArtifact(line), maven.remoteRepositories(), null))
              .toList();
      return maven
          .repositorySystem()
          .resolveArtifacts(maven.repositorySystemSession(), requests)
          .stream()
          .map(result -> result.getArtifact().getFile().toPath().toAbsolutePath())
          .toList();
    } catch (ArtifactResolutionException e) {
      throw new HowdahException(
          "Could not fetch the jars of "
              + name
              + " for the mini cluster. Check your network, and the mirror and proxy in your Maven settings. "
              + e.getMessage(),
          e);
    }
  }

  static Context openMaven(AbstractTransferListener listener) {
    ContextOverrides.Builder overrides =
        ContextOverrides.create().withUserSettings(true).transferListener(listener);
    buildsRepository().ifPresent(overrides::withLocalRepositoryOverride);
    return Runtimes.INSTANCE.getRuntime().create(overrides.build());
  }

  private static List<String> read(String name) {
    try (InputStream in =
        requireNonNull(LockedClasspath.class.getResourceAsStream(resource(name)), name)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String resource(String name) {
    return "locks/" + name + ".lock";
  }

  private static final class Progress extends AbstractTransferListener {
    private final String name;
    private final int jars;
    private final AtomicInteger downloaded = new AtomicInteger();

    Progress(String name, int jars) {
      this.name = name;
      this.jars = jars;
    }

    @Override
    public void transferSucceeded(TransferEvent event) {
      LOG.info(
          "Downloaded {} of at most {} jars for {}: {}",
          downloaded.incrementAndGet(),
          jars,
          name,
          event.getResource().getFile().getName());
    }
  }
}
