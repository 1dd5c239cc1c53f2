package com.example;

import io.howdah.ClusterConfig;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.livy.LivyRun;

/** Submits a Spark job from a JVM that has no Spark. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    try (Livy livy = Livy.connect(ClusterConfig.load())) {
      LivyRun run =
          livy.submit(LivyBatch.builder().mainClass(Distinct.class).args("a", "b", "a").build());
      run.followLogs(System.out::println);
      run.await();
    }
  }
}
