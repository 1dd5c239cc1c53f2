package io.howdah.streaming.internal.run;

import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.streaming.internal.checkpoint.Checkpoint;
import io.howdah.streaming.internal.source.Source;
import io.howdah.streaming.internal.spark.Query;
import io.howdah.streaming.internal.spark.QueryDefaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.streaming.StreamExecution;
import org.apache.spark.sql.execution.streaming.StreamingQueryWrapper;
import org.apache.spark.sql.execution.streaming.TERMINATED$;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.execution.streaming.state.StateStore$;
import org.apache.spark.sql.execution.streaming.state.StateStoreProviderId;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;

/** A structured query. */
public final class QueryExecution implements Execution {
  private final StreamingQuery query;
  private final StreamExecution stream;
  private final QueryPosition position;
  private long lastBatch = -1;

  private QueryExecution(StreamingQuery query) {
    this.query = query;
    stream = ((StreamingQueryWrapper) query).streamingQuery();
    position = new QueryPosition(stream);
  }

  /** Waits until the sources know where they start, so that "latest" means this moment. */
  public static Execution start(Query query, Checkpoint checkpoint, Duration limit)
      throws TimeoutException, IllegalAccessException {
    query.sources().forEach(Source::check);
    SparkContext context = query.rows().sparkSession().sparkContext();
    QueryExecution execution =
        new QueryExecution(
            query.start(checkpoint.location(), QueryDefaults.of(context, checkpoint)));
    try {
      Threads.waitUntil(
          () -> !execution.query.isActive() || execution.position.hasBegun(),
          Duration.ofMillis(2),
          limit);
    } catch (HowdahException interrupted) {
      // The query runs, so the caller must get its handle. The thread's flag is set again.
      return execution;
    }
    return execution;
  }

  @Override
  public String id() {
    return query.runId().toString();
  }

  @Override
  public boolean awaitEnd(Duration moment) {
    try {
      stream.queryExecutionThread().join(moment.toMillis());
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
    return !stream.queryExecutionThread().isAlive();
  }

  @Override
  public @Nullable Throwable failure() {
    return query.exception().isDefined() ? query.exception().get() : null;
  }

  @Override
  public synchronized List<Batch> newBatches() {
    List<Batch> batches = new ArrayList<>();
    for (StreamingQueryProgress report : query.recentProgress()) {
      // An idle query reports too, under the id of the batch to come.
      if (report.batchId() > lastBatch && report.durationMs().containsKey("addBatch")) {
        lastBatch = report.batchId();
        batches.add(
            new Batch(lastBatch, report.numInputRows(), Duration.ofMillis(report.batchDuration())));
      }
    }
    return batches;
  }

  @Override
  public long lag() {
    return position.lag();
  }

  @Override
  public BooleanSupplier caughtUpWithNow() {
    return position.caughtUpWithNow();
  }

  /** Spark's own stop() sets this state too, but then interrupts the batch. */
  @Override
  public boolean drain() {
    stream.state().set(TERMINATED$.MODULE$);
    return !query.status().isTriggerActive();
  }

  @Override
  public void halt() {
    try {
      query.stop();
    } catch (TimeoutException e) {
      // The user set spark.sql.streaming.stopTimeout. The keeper will try again.
      return;
    }
  }

  /**
   * Spark keeps a query's state in memory for another minute, and then writes a snapshot of it into
   * the checkpoint, which by then may be another query's.
   */
  @Override
  public void release() {
    try {
      var loaded =
          (scala.collection.Map<?, ?>)
              FieldUtils.readField(StateStore$.MODULE$, "loadedProviders", true);
      synchronized (loaded) {
        for (Object key : List.copyOf(JavaConverters.mapAsJavaMap(loaded).keySet())) {
          if (key instanceof StateStoreProviderId id && id.queryRunId().equals(query.runId())) {
            StateStore.unload(id);
          }
        }
      }
    } catch (IllegalAccessException e) {
      throw new HowdahException("Could not unload the query's state: " + e, e);
    }
  }

  @Override
  public Optional<StreamingQuery> query() {
    return Optional.of(query);
  }
}
