package io.howdah.internal.http;

import io.howdah.internal.Threads;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.HttpEntityWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Ends the waits that a socket's timeout does not: a write that nobody reads, a reply that only
 * trickles, and a read on a thread that was interrupted. Thread-safe.
 */
final class Watchdog implements AutoCloseable {
  private static final long TICK_MILLIS = 100;

  /** Lets the socket's own timeout come first, since that one tells what was being waited for. */
  private static final Duration SLACK = Duration.ofMillis(250);

  private final Set<Call> calls = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean ticking = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor clock =
      new ScheduledThreadPoolExecutor(1, Threads.named("http"));

  Watchdog() {
    clock.setKeepAliveTime(10, TimeUnit.SECONDS);
    clock.allowCoreThreadTimeOut(true);
  }

  /** Watches a request of this thread, until the call is closed. */
  Call watch(HttpUriRequestBase request, Duration limit) {
    Call call = new Call(request, limit.plus(SLACK));
    calls.add(call);
    tickLater();
    return call;
  }

  private void tickLater() {
    if (ticking.compareAndSet(false, true)) {
      try {
        var unused = clock.schedule(this::tick, TICK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (RejectedExecutionException closed) {
        // The pool is closed too, and refuses the request.
      }
    }
  }

  private void tick() {
    calls.forEach(Call::check);
    ticking.set(false);
    if (!calls.isEmpty()) {
      tickLater();
    }
  }

  @Override
  public void close() {
    Threads.stop(clock);
  }

  final class Call implements AutoCloseable {
    private final HttpUriRequestBase request;
    private final @Nullable HttpEntity entity;
    private final Duration limit;
    private final Thread thread = Thread.currentThread();
    private volatile long progressAt = System.nanoTime();
    private volatile boolean timed = true;
    private volatile boolean overdue;

    private Call(HttpUriRequestBase request, Duration limit) {
      this.request = request;
      this.entity = request.getEntity();
      this.limit = limit;
      if (entity != null) {
        request.setEntity(watched(entity));
      }
    }

    /** Starts the limit anew. */
    void progress() {
      progressAt = System.nanoTime();
    }

    /** Leaves the rest to the socket's timeout, for a reply that is streamed. */
    void untimed() {
      timed = false;
    }

    boolean wasOverdue() {
      return overdue;
    }

    private void check() {
      if (timed && Threads.since(progressAt).compareTo(limit) > 0) {
        overdue = true;
      }
      if (overdue || thread.isInterrupted()) {
        request.cancel();
      }
    }

    private HttpEntity watched(HttpEntity upload) {
      return new HttpEntityWrapper(upload) {
        @Override
        public void writeTo(OutputStream socket) throws IOException {
          super.writeTo(
              new FilterOutputStream(socket) {
                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                  for (int done = 0; done < length; done += 1 << 16) {
                    socket.write(bytes, offset + done, Math.min(1 << 16, length - done));
                    progress();
                  }
                }
              });
        }
      };
    }

    @Override
    public void close() {
      calls.remove(this);
      request.setEntity(entity);
    }
  }
}
