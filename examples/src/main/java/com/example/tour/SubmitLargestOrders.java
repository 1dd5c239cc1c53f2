package com.example.tour;

import io.howdah.ClusterConfig;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import java.util.Properties;

/** A java job that runs {@link LargestOrders} through Livy. */
public final class SubmitLargestOrders {
  private final String name;
  private final String folder;

  public SubmitLargestOrders(String name, Properties properties) {
    this.name = name;
    this.folder = properties.getProperty("folder");
  }

  public void run() {
    try (Livy livy = Livy.connect(ClusterConfig.load())) {
      livy.submit(
              LivyBatch.builder()
                  .name(name)
                  .mainClass(LargestOrders.class)
                  .args(folder + "/distinct", folder + "/largest")
                  .build())
          .await();
    }
  }
}
