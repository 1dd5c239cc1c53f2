package io.howdah.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import io.howdah.Run;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.internal.Threads;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionTimeoutException;

/** Measures what repeated work leaves behind in this JVM: threads, sockets, files and heap. */
public final class Leaks {
  /** The cycles of the short run that every build makes, and of the long one. */
  public static final int FEW = 5;

  public static final int MANY = 200;

  /** Pools and caches come and go by this many. A leak grows with each cycle. */
  private static final int SLACK = 2;

  private static final long HEAP_SLACK = 4 << 20;
  private static final int WATCHERS = 32;

  private Leaks() {}

  /** Sockets count among the descriptors, with open files and pipes. */
  private record Reading(Set<Thread> threads, long descriptors, Set<String> files, long heap) {
    static Reading now() {
      // Before the collection, which would close what nobody else has.
      long descriptors =
          ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getOpenFileDescriptorCount();
      ManagementFactory.getMemoryMXBean().gc();
      return new Reading(
          Thread.getAllStackTraces().keySet(),
          descriptors,
          Set.of(requireNonNull(new File(System.getProperty("java.io.tmpdir")).list())),
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }

    Growth since(Reading before) {
      return new Growth(
          added(before.threads, threads).stream().map(Thread::getName).toList(),
          descriptors - before.descriptors,
          added(before.files, files),
          heap - before.heap);
    }

    private static <T> Set<T> added(Set<T> before, Set<T> after) {
      Set<T> added = new HashSet<>(after);
      added.removeAll(before);
      return added;
    }
  }

  private record Growth(List<String> threads, long descriptors, Set<String> files, long heapBytes) {
    boolean isFlat(long heapSlack) {
      return threads.size() <= SLACK
          && descriptors <= SLACK
          && files.size() <= SLACK
          && heapBytes <= heapSlack;
    }
  }

  /**
   * Asserts that so many cycles leave nothing. If they do they are run again, since what a library
   * sets up once, or another process puts in the temporary folder, does not come back.
   */
  public static void assertNoneAfter(int cycles, Runnable cycle) {
    assertNoneAfter(cycles, HEAP_SLACK, cycle);
  }

  /** For a library whose own caches take more heap than is allowed by default. */
  public static void assertNoneAfter(int cycles, long heapSlack, Runnable cycle) {
    assertNoneAfter(cycles, heapSlack, cycle, Duration.ofSeconds(15));
  }

  static void assertNoneAfter(int cycles, long heapSlack, Runnable cycle, Duration settling) {
    Predicate<Growth> flat = growth -> growth.isFlat(heapSlack);
    cycle.run();
    Growth growth = measure(cycles, cycle, settling.dividedBy(15), flat);
    if (!flat.test(growth)) {
      growth = measure(cycles, cycle, settling, flat);
    }
    assertThat(growth).as("what %s cycles left", cycles).matches(flat, "nothing");
  }

  private static Growth measure(
      int cycles, Runnable cycle, Duration settling, Predicate<Growth> flat) {
    Reading before = Reading.now();
    IntStream.range(0, cycles).forEach(each -> cycle.run());
    Growth growth;
    try {
      growth =
          await()
              .pollInSameThread()
              .pollDelay(Duration.ZERO)
              .pollInterval(Duration.ofMillis(300))
              .atMost(settling)
              .until(() -> Reading.now().since(before), flat);
    } catch (ConditionTimeoutException stillThere) {
      growth = Reading.now().since(before);
    }
    System.out.println(cycles + " cycles left " + growth);
    return growth;
  }

  /**
   * Has 32 threads make so many runs, start to watch them all, and then await their success. The
   * step in between sees all runs being watched, by few threads of Howdah's.
   */
  public static void watch(int count, IntFunction<Run> runs, Runnable onceAllAreWatched) {
    List<Run> watched =
        Threads.map(
            "watcher",
            WATCHERS,
            IntStream.range(0, count).boxed().toList(),
            i -> runs.apply(i).onProgress(status -> {}));
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().matches("howdah-.*-(clock|poll|callback)-.*"))
        .hasSizeLessThan(WATCHERS);
    onceAllAreWatched.run();
    assertThat(Threads.map("watcher", WATCHERS, watched, run -> run.await(RunContract.PATIENCE)))
        .hasSize(count)
        .extracting(RunStatus::state)
        .containsOnly(RunState.SUCCEEDED);
  }
}
