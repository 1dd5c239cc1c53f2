package io.howdah.benchmarks;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Howdah's way to do some work, or a peer's. */
public record Side(String name, Callable<Sample> attempt) {
  /** One attempt's time, and a result that must equal the other sides'. */
  public record Sample(Duration time, Object result) {}

  /** A side whose time is that of the whole call. */
  public static Side timing(String name, Callable<Object> work) {
    return new Side(name, () -> time(work));
  }

  public static Sample time(Callable<Object> work) throws Exception {
    long start = System.nanoTime();
    Object result = work.call();
    return new Sample(Duration.ofNanos(System.nanoTime() - start), result);
  }
}
