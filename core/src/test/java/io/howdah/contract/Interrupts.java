package io.howdah.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.howdah.HowdahException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.SoftAssertions;

/** Checks that an interrupt ends calls that would otherwise wait for minutes. */
public final class Interrupts {
  private static final Duration SOON = Duration.ofSeconds(15);

  private Interrupts() {}

  private record Caller(String name, Thread thread, CompletableFuture<Throwable> end) {}

  /**
   * Makes the calls side by side, and interrupts them once all wait. The last goes first, since it
   * may be queued behind an earlier one.
   */
  public static void endEach(Map<String, Runnable> calls) {
    List<Caller> callers = new ArrayList<>();
    new TreeMap<>(calls)
        .forEach(
            (name, call) -> {
              Caller caller = start(name, call);
              callers.add(caller);
              await()
                  .atMost(RunContract.PATIENCE)
                  .pollInterval(Duration.ofMillis(10))
                  .during(Duration.ofMillis(60))
                  .until(() -> caller.end().isDone() || waits(caller.thread()));
            });
    Collections.reverse(callers);
    SoftAssertions softly = new SoftAssertions();
    for (Caller caller : callers) {
      softly.assertThat(caller.end()).as("%s waits", caller.name()).isNotDone();
      String place = List.of(caller.thread().getStackTrace()).toString();
      caller.thread().interrupt();
      softly.check(
          () ->
              assertThat(caller.end())
                  .as("%s, interrupted at %s", caller.name(), place)
                  .succeedsWithin(SOON)
                  .satisfies(
                      thrown ->
                          assertThat(thrown)
                              .isInstanceOf(HowdahException.class)
                              .hasMessageContaining("interrupted")));
    }
    softly.assertAll();
  }

  private static Caller start(String name, Runnable call) {
    CompletableFuture<Throwable> end = new CompletableFuture<>();
    Thread thread =
        new Thread(
            () -> {
              try {
                call.run();
                end.complete(new AssertionError("It returned."));
              } catch (RuntimeException e) {
                end.complete(
                    Thread.interrupted()
                        ? e
                        : new AssertionError("The interrupt flag is not set.", e));
              }
            },
            "caller of " + name);
    thread.setDaemon(true);
    thread.start();
    return new Caller(name, thread, end);
  }

  /** A thread that waits for a socket counts as runnable. */
  private static boolean waits(Thread thread) {
    StackTraceElement[] stack = thread.getStackTrace();
    return thread.getState() != Thread.State.RUNNABLE
        || (stack.length > 0
            && stack[0].isNativeMethod()
            && stack[0].getClassName().startsWith("sun.nio.ch."));
  }
}
