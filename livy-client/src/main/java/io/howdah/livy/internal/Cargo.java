package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.Folders;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.stage.Stage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of one batch, on their way to where Livy can read them. */
final class Cargo {
  private final BatchSpec spec;
  private final ClusterConfig config;
  private final @Nullable String proxyUser;
  private final Map<FileField, List<Resource>> resources = new EnumMap<>(FileField.class);

  Cargo(BatchSpec spec, ClusterConfig config, @Nullable String proxyUser) {
    this.spec = spec;
    this.config = config;
    this.proxyUser = proxyUser;
    for (FileField field : FileField.values()) {
      spec.files(field).stream().distinct().forEach(resource -> add(field, resource));
    }
  }

  boolean needsStage() {
    return spec.mainClass().isPresent() || !localFiles().isEmpty();
  }

  /** Each field's URIs, for a batch that needs no stage. */
  Map<FileField, List<String>> remoteOnly() {
    return uris(Map.of());
  }

  /** Packages and stages what is local, and gives each field's URIs. */
  Map<FileField, List<String>> stage(Stage stage, String holder) {
    Path scratch = Folders.temporary("livy");
    try (Bundle bundle = spec.mainClass().isPresent() ? SparkPackager.pack(spec, config) : null) {
      if (bundle != null) {
        add(FileField.FILE, new Resource.Local(bundle.classJar()));
        if (SparkPackager.shipsHowdah(bundle)) {
          add(
              FileField.JARS,
              new Resource.Local(TravellingConfig.writeJar(scratch, config, proxyUser)));
        }
        bundle.libraryFiles().forEach(library -> add(FileField.JARS, new Resource.Local(library)));
      }
      givePlainNames(scratch);
      List<Path> files = localFiles();
      List<Stage.Staged> staged = stage.put(holder, files);
      return uris(
          IntStream.range(0, files.size())
              .boxed()
              .collect(Collectors.toMap(files::get, i -> staged.get(i).uri())));
    } catch (IOException e) {
      throw new HowdahException(
          "Could not stage the files of batch \"" + spec.name() + "\": " + e, e);
    } finally {
      Folders.delete(scratch);
    }
  }

  /**
   * Nothing finds a jar by its name, so one whose name Spark would trip over is staged under
   * another. YARN drops the second jar of a name, with a warning that nobody sees.
   */
  private void givePlainNames(Path scratch) throws IOException {
    Set<String> taken = new HashSet<>();
    resources.values().stream()
        .flatMap(List::stream)
        .filter(Resource.Remote.class::isInstance)
        .forEach(remote -> taken.add(remote.name()));
    for (FileField field : List.of(FileField.FILE, FileField.JARS)) {
      List<Resource> list = resources.getOrDefault(field, List.of());
      for (int i = 0; i < list.size(); i++) {
        if (list.get(i) instanceof Resource.Local local) {
          String plain = local.name().replaceAll("[^\\w.+-]", "_");
          String name = plain;
          for (int copy = 2; !taken.add(name); copy++) {
            name = plain.replaceFirst("(\\.\\w+)?$", "-" + copy + "$1");
          }
          if (!name.equals(local.name())) {
            list.set(i, new Resource.Local(Files.copy(local.file(), scratch.resolve(name))));
          }
        }
      }
    }
  }

  private void add(FileField field, Resource resource) {
    resources.computeIfAbsent(field, each -> new ArrayList<>()).add(resource);
  }

  private List<Path> localFiles() {
    return resources.values().stream()
        .flatMap(List::stream)
        .filter(Resource.Local.class::isInstance)
        .map(local -> ((Resource.Local) local).file())
        .distinct()
        .toList();
  }

  private Map<FileField, List<String>> uris(Map<Path, URI> staged) {
    Map<FileField, List<String>> uris = new EnumMap<>(FileField.class);
    resources.forEach(
        (field, list) ->
            uris.put(
                field,
                list.stream()
                    .map(
                        resource ->
                            resource instanceof Resource.Local local
                                ? String.valueOf(staged.get(local.file()))
                                : ((Resource.Remote) resource).forLivy())
                    .toList()));
    return uris;
  }
}
