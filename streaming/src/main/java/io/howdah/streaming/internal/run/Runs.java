package io.howdah.streaming.internal.run;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.Poller;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.internal.checkpoint.Checkpoint;
import io.howdah.streaming.internal.kafka.ClientSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The runs of one {@code Streaming}, by name. Not thread-safe. */
public final class Runs implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StreamRun.class);

  private final ClientSettings kafka;
  private final Poller poller;
  private final Map<String, SparkRun> live = new HashMap<>();

  public Runs(ClusterConfig config) {
    kafka = ClientSettings.of(config);
    poller = new Poller("streaming", config);
  }

  public void requireFree(String name) {
    live.values().removeIf(run -> run.status().state().isFinal());
    if (live.containsKey(name)) {
      throw new InvalidInputException(
          "Stream \"" + name + "\"",
          List.of("a stream of that name is running. Stop it first, or choose another name."));
    }
  }

  /** The run closes the checkpoint when it ends. */
  public StreamRun add(String name, Execution execution, Checkpoint checkpoint) {
    SparkRun run = new SparkRun(name, execution, checkpoint, kafka, poller);
    live.put(name, run);
    run.begin();
    return run;
  }

  @Override
  public void close() {
    poller.close();
    live.values().forEach(SparkRun::askToStop);
    if (!awaitAll()) {
      live.values().forEach(SparkRun::cancel);
      if (!awaitAll()) {
        LOG.warn("A batch ignores its interrupt, and keeps its checkpoint: {}", live.values());
      }
    }
  }

  private boolean awaitAll() {
    long start = System.nanoTime();
    live.values().removeIf(run -> run.awaitEnd(kafka.timeout().minus(Threads.since(start))));
    return live.isEmpty();
  }
}
