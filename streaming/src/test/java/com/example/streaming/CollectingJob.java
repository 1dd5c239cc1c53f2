package com.example.streaming;

import io.howdah.ClusterConfig;
import io.howdah.streaming.Streaming;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Collects each batch on the driver. Arguments: the broker, the topic and the root. */
public final class CollectingJob {
  private CollectingJob() {}

  public static void main(String[] args) {
    ClusterConfig cluster =
        ClusterConfig.builder().kafka(args[0]).set("howdah.checkpoints", args[2]).build();
    AtomicInteger records = new AtomicInteger();
    try (Streaming streaming = Streaming.open(cluster)) {
      streaming
          .submit(
              "collect",
              streaming.toCallback(
                  streaming.lines(args[1]),
                  (batch, id) -> records.addAndGet(batch.collectAsList().size())))
          .awaitCaughtUp(Duration.ofMinutes(3));
    }
    System.out.println("collected " + records);
  }
}
