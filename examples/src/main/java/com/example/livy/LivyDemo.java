package com.example.livy;

import com.example.Example;
import io.howdah.ClusterConfig;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.livy.LivyRun;
import io.howdah.testkit.MiniService;

/** Runs {@link Etl} through the Livy that the config names, or else through one of its own. */
public final class LivyDemo {
  private LivyDemo() {}

  public static void main(String[] args) {
    Example.run(LivyDemo::run, MiniService.LIVY);
  }

  static LivyRun run(ClusterConfig cluster) {
    try (Livy livy = Livy.connect(cluster)) {
      LivyRun run =
          livy.submit(LivyBatch.builder().mainClass(Etl.class).args("to", "be", "to").build());
      run.followLogs(System.out::println);
      run.await();
      run.delete();
      return run;
    }
  }
}
