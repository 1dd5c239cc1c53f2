package io.howdah.internal;

import io.howdah.HowdahException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Howdah's threads, which are named daemons, and its waits, which end on an interrupt. */
public final class Threads {
  private static final Duration GRACE = Duration.ofSeconds(5);

  private Threads() {}

  public static ThreadFactory named(String purpose) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, "howdah-" + purpose + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  /** A pool of at most the given size, which has no thread while it is idle. */
  public static ExecutorService pool(String purpose, int size) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            size, size, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(purpose));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Interrupts a pool's tasks, and waits a moment for its threads to end. */
  public static void stop(ExecutorService pool) {
    pool.shutdownNow();
    try {
      pool.awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Maps the items on up to {@code width} threads. Throws the first item's failure that it meets.
   */
  public static <T, R> List<R> map(String purpose, int width, List<T> items, Function<T, R> work) {
    if (items.size() < 2) {
      return items.stream().map(work).toList();
    }
    ExecutorService pool = pool(purpose, width);
    try {
      List<Future<R>> results =
          items.stream().map(item -> pool.submit(() -> work.apply(item))).toList();
      return results.stream().map(Threads::join).toList();
    } finally {
      stop(pool);
    }
  }

  /** The future's value, or its own unchecked exception. */
  public static <T> T join(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new HowdahException(String.valueOf(e.getCause()), e.getCause());
    }
  }

  /**
   * Waits until the future is done, in any way, or the limit has passed. Says whether it is done.
   */
  public static boolean waitFor(Future<?> future, Duration limit) {
    try {
      future.get(TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS);
      return true;
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException | CancellationException | TimeoutException e) {
      return future.isDone();
    }
  }

  /** Tests the condition at the given interval until it holds or the limit has passed. */
  public static boolean waitUntil(BooleanSupplier condition, Duration interval, Duration limit) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (since(start).compareTo(limit) >= 0) {
        return false;
      }
      sleep(interval);
    }
    return true;
  }

  public static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** The time since a reading of {@link System#nanoTime()}. */
  public static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  /** Restores the thread's interrupt flag, and gives the exception to throw. */
  public static HowdahException interrupted(Exception cause) {
    Thread.currentThread().interrupt();
    return new HowdahException("The wait was interrupted. Work that was submitted goes on.", cause);
  }
}
