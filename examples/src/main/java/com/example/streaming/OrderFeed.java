package com.example.streaming;

import io.howdah.streaming.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** Sends ten made-up orders a second, as {@code region,order,amount,epochMillis}. */
public final class OrderFeed {
  private static final List<String> REGIONS = List.of("north", "east", "south", "west");
  private static final Duration GAP = Duration.ofMillis(100);

  private OrderFeed() {}

  /** Returns when that many are sent. */
  public static void send(Kafka kafka, String topic, int orders) {
    Random random = new Random();
    long start = System.nanoTime();
    for (int sent = 0; sent < orders; sent++) {
      LockSupport.parkNanos(start + sent * GAP.toNanos() - System.nanoTime());
      String region = REGIONS.get(random.nextInt(REGIONS.size()));
      long now = Instant.now().toEpochMilli();
      kafka.send(
          topic,
          List.of(region + "," + UUID.randomUUID() + "," + random.nextInt(1, 500) + "," + now));
    }
  }
}
