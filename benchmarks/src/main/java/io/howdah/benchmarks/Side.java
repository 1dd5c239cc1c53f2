package io.howdah.benchmarks;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Callable;
import javax.management.JMException;
import javax.management.ObjectName;

/** Howdah's way to do some work, or a peer's. */
public record Side(String name, Callable<Sample> attempt) {
  /**
   * One attempt's time, and a result that must equal the other sides'.
   *
   * @param allocated the bytes of heap that all threads took meanwhile
   */
  public record Sample(Duration time, long allocated, Object result) {
    public Sample(Duration time, Object result) {
      this(time, 0, result);
    }

    /** With a result that was worked out after the clock had stopped. */
    public Sample giving(Object other) {
      return new Sample(time, allocated, other);
    }
  }

  /** A side whose time is that of the whole call. */
  public static Side timing(String name, Callable<Object> work) {
    return new Side(name, () -> time(work));
  }

  /** Tells what some work has done, and clears it away. */
  public interface Outcome<T> {
    Object of(T returned) throws Exception;
  }

  /** A side whose result is worked out after the clock has stopped. */
  @SuppressWarnings("unchecked")
  public static <T> Side timing(String name, Callable<T> work, Outcome<T> outcome) {
    return new Side(
        name,
        () -> {
          Sample sample = time(work::call);
          return sample.giving(outcome.of((T) sample.result()));
        });
  }

  public static Sample time(Callable<Object> work) throws Exception {
    long before = allocated();
    long start = System.nanoTime();
    Object result = work.call();
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new Sample(time, allocated() - before, result);
  }

  /** By name, since Java 17 has this counter from update 9 on, but not in its API. */
  private static long allocated() throws JMException {
    return (Long)
        ManagementFactory.getPlatformMBeanServer()
            .getAttribute(
                new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
  }
}
