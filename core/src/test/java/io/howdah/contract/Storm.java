package io.howdah.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.howdah.UnreachableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.IntConsumer;

/**
 * Rounds of work under seeded faults, until enough of them have struck. {@code -Dfaults.seed} gives
 * other faults.
 */
public final class Storm {
  private static final long SEED = Long.getLong("faults.seed", 8);

  /** The faults of the short run that every build makes. */
  public static final int FEW = 6;

  private final Random random = new Random(SEED);
  private final List<Front> fronts = new ArrayList<>();
  private int restarts;

  private record Front(FaultyProxy proxy, int faults, int spread, List<Fault> deck) {}

  /** Has each round queue so many faults there, with fewer than {@code spread} requests between. */
  public Storm at(FaultyProxy proxy, int faults, int spread) {
    fronts.add(new Front(proxy, faults, spread, new ArrayList<>()));
    return this;
  }

  /** Has a server restart, and counts that. */
  public void restart(Runnable restart) {
    restart.run();
    restarts++;
  }

  /** Runs rounds, which are given their number, until so many faults have struck. */
  public void rage(int faults, IntConsumer round) {
    int rounds = 0;
    for (; strikes() < faults; rounds++) {
      assertThat(rounds).as("rounds, in which only %s struck", tally()).isLessThan(faults + 5);
      for (Front front : fronts) {
        for (int i = 0; i < front.faults(); i++) {
          front.proxy().queue(random.nextInt(front.spread()), draw(front));
        }
      }
      try {
        round.accept(rounds);
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(
            "Round " + rounds + " with seed " + SEED + " failed after " + tally(), e);
      }
      calm();
    }
    System.out.println(
        strikes()
            + " faults struck in "
            + rounds
            + " rounds: "
            + tally()
            + ", restarts="
            + restarts);
  }

  public void calm() {
    fronts.forEach(front -> front.proxy().calm());
  }

  /** From a shuffled deck, so that even a short storm has most kinds. */
  private Fault draw(Front front) {
    if (front.deck().isEmpty()) {
      front.deck().addAll(front.proxy().kinds());
      Collections.shuffle(front.deck(), random);
    }
    return front.deck().remove(0);
  }

  private int strikes() {
    return restarts + tally().values().stream().mapToInt(Integer::intValue).sum();
  }

  private Map<Fault, Integer> tally() {
    Map<Fault, Integer> tally = new TreeMap<>();
    fronts.forEach(
        front -> front.proxy().struck().forEach(fault -> tally.merge(fault, 1, Integer::sum)));
    return tally;
  }

  /** Repeats a call for as long as it says that the server did not answer, as a caller may. */
  public static <T> T outlast(Callable<T> call) {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(RunContract.PATIENCE)
        .ignoreException(UnreachableException.class)
        .until(call, result -> true);
  }
}
