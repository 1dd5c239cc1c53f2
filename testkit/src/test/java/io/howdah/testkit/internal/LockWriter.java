package io.howdah.testkit.internal;

import eu.maveniverse.maven.mima.context.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.util.graph.visitor.PreorderNodeListGenerator;

/**
 * Fills in lock files from their headers, whose lines are {@code # root g:a:v}, {@code # pin g:a:v}
 * and {@code # exclude g:a}. {@code docs/contributing.md} has the command.
 */
public final class LockWriter {
  private LockWriter() {}

  public static void main(String[] folderAndNames) throws Exception {
    try (Context maven = LockedClasspath.openMaven(new AbstractTransferListener() {})) {
      for (String name : folderAndNames[1].split(",")) {
        write(maven, Path.of(folderAndNames[0], name + ".lock"));
      }
    }
  }

  private static void write(Context maven, Path file) throws Exception {
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    lines.removeIf(line -> !line.startsWith("#"));
    List<Exclusion> exclusions =
        values(lines, "exclude")
            .map(id -> new Exclusion(id.split(":")[0], id.split(":")[1], "*", "*"))
            .toList();
    CollectRequest request =
        new CollectRequest(
            values(lines, "root")
                .map(id -> new Dependency(new DefaultArtifact(id), "runtime", false, exclusions))
                .toList(),
            values(lines, "pin").map(id -> new Dependency(new DefaultArtifact(id), null)).toList(),
            maven.remoteRepositories());
    PreorderNodeListGenerator nodes = new PreorderNodeListGenerator();
    maven
        .repositorySystem()
        .collectDependencies(maven.repositorySystemSession(), request)
        .getRoot()
        .accept(nodes);
    for (Dependency dependency : nodes.getDependencies(true)) {
      Artifact jar = dependency.getArtifact();
      if (jar.getExtension().equals("jar")
          && !dependency.getScope().equals("system")
          && !jar.getClassifier().equals("tests")) {
        lines.add(jar.toString());
      }
    }
    Files.write(file, lines);
  }

  private static Stream<String> values(List<String> header, String word) {
    return header.stream()
        .filter(line -> line.startsWith("# " + word + " "))
        .map(line -> line.split(" ")[2]);
  }
}
