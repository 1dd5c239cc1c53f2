package com.example;

import io.howdah.ClusterConfig;
import io.howdah.contract.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program as a user does: in a JVM of its own, with a {@code howdah.properties}. */
public final class Programs {
  private Programs() {}

  /** All that {@code java ARGUMENTS} prints. It must end by itself, and well. */
  public static String run(ClusterConfig cluster, Path folder, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(ChildJvm.configOption(cluster, folder)));
    command.addAll(List.of(arguments));
    return ChildJvm.output(ChildJvm.java(command));
  }
}
