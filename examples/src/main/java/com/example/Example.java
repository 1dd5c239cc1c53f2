package com.example;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.util.List;
import java.util.function.Consumer;

/** Gives an example its cluster: yours if you have a {@code howdah.properties}, or a mini one. */
public final class Example {
  private Example() {}

  public static void run(Consumer<ClusterConfig> example, MiniService... services) {
    try {
      ClusterConfig yours = ClusterConfig.load();
      // A user's name alone, as from HADOOP_USER_NAME, says nothing of a cluster.
      if (yours.asMap().keySet().stream().anyMatch(key -> !key.equals("howdah.user"))) {
        example.accept(yours);
        return;
      }
      System.err.println("Starting " + List.of(services) + " on this machine...");
      try (MiniCluster mini = MiniCluster.start(services)) {
        example.accept(mini.config());
      }
    } catch (HowdahException e) {
      fail(String.valueOf(e.getMessage()));
    }
  }

  /** Ends the program with the message alone, since a stack trace would only hide it. */
  public static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
