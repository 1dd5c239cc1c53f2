package io.howdah.internal;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A lock for work that waits for a server. Unlike a monitor, it lets an interrupt end the wait of
 * those who queue behind that work.
 */
public final class Mutex {
  private final Lock lock = new ReentrantLock();

  public <T extends @Nullable Object> T call(Supplier<T> work) {
    return call(lock, work);
  }

  public void run(Runnable work) {
    run(lock, work);
  }

  public static void run(Lock lock, Runnable work) {
    call(
        lock,
        () -> {
          work.run();
          return lock;
        });
  }

  /** A thread that is already interrupted still gets a lock that is free. */
  public static <T extends @Nullable Object> T call(Lock lock, Supplier<T> work) {
    if (!lock.tryLock()) {
      try {
        lock.lockInterruptibly();
      } catch (InterruptedException e) {
        throw Threads.interrupted(e);
      }
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }
}
