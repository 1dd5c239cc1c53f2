package io.howdah.streaming.internal.dstream;

import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.streaming.internal.kafka.Blackout;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.run.Batch;
import io.howdah.streaming.internal.run.Execution;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.StreamingContextState;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.scheduler.BatchInfo;
import org.apache.spark.streaming.scheduler.StreamingListener;
import org.apache.spark.streaming.scheduler.StreamingListenerBatchCompleted;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;

/** A DStream. Spark goes on after a batch that failed; this stops, and commits nothing after it. */
public final class DStreamExecution implements Execution, StreamingListener {
  private final GroupInput<?> input;
  private final GroupCursor cursor;
  private final StreamingContext context;
  private final Blackout blackout;
  private final Queue<Batch> batches = new ConcurrentLinkedQueue<>();
  private final AtomicLong count = new AtomicLong();
  private volatile @Nullable Throwable failure;

  private DStreamExecution(GroupInput<?> input) {
    this.input = input;
    cursor = input.cursor();
    context = input.context();
    blackout = new Blackout(input.source().settings().outageLimit());
  }

  public static <T> Execution start(GroupInput<T> input) {
    StreamingContext context = input.context();
    if (context.getState() != StreamingContextState.INITIALIZED) {
      throw new InvalidInputException(
          "The DStream of the group \"" + input.group() + "\"",
          List.of("it has been started before. Make a new one, which goes on where it stopped."));
    }
    context.graph().validate();
    input.cursor().begin();
    // An output in every interval, so that each batch is reported, whatever windows there are.
    new JavaDStream<>(input, GroupInput.<T>tag()).foreachRDD(batch -> {});
    DStreamExecution execution = new DStreamExecution(input);
    context.addStreamingListener(execution);
    context.start();
    return execution;
  }

  @Override
  public void onBatchCompleted(StreamingListenerBatchCompleted event) {
    BatchInfo batch = event.batchInfo();
    if (JavaConverters.mapAsJavaMap(batch.outputOperationInfos()).values().stream()
        .allMatch(output -> output.failureReason().isEmpty())) {
      synchronized (batches) {
        long records = cursor.succeeded(batch.batchTime().milliseconds());
        if (records > 0) {
          Duration time = Duration.ofMillis((Long) batch.processingDelay().get());
          batches.add(new Batch(count.getAndIncrement(), records, time));
        }
      }
    }
  }

  @Override
  public String id() {
    return input.runId();
  }

  /** Also commits, so that Spark's listeners never wait for Kafka. */
  @Override
  public boolean awaitEnd(Duration moment) {
    boolean ended;
    try {
      ended = context.awaitTerminationOrTimeout(moment.toMillis());
    } catch (Throwable e) {
      failure = e;
      halt();
      ended = true;
    }
    try {
      blackout.outlast(
          () -> {
            cursor.commit();
            return true;
          });
    } catch (HowdahException e) {
      failure = Objects.requireNonNullElse(failure, e);
      halt();
      ended = true;
    }
    return ended;
  }

  @Override
  public @Nullable Throwable failure() {
    return failure;
  }

  @Override
  public List<Batch> newBatches() {
    synchronized (batches) {
      List<Batch> fresh = List.copyOf(batches);
      batches.clear();
      return fresh;
    }
  }

  @Override
  public long lag() {
    return Execution.behind(input.source().held(), cursor.committed());
  }

  @Override
  public BooleanSupplier caughtUpWithNow() {
    List<Span> held = input.source().held();
    return () -> Execution.behind(held, cursor.committed()) == 0;
  }

  @Override
  public boolean drain() {
    return cursor.drain();
  }

  @Override
  public void halt() {
    if (!cursor.drain() && !context.sparkContext().isStopped()) {
      context.sparkContext().cancelJobGroup(id());
    }
    if (context.getState() == StreamingContextState.ACTIVE) {
      context.stop(false, false);
    }
  }

  @Override
  public void release() {
    input.stop();
  }

  @Override
  public Optional<StreamingQuery> query() {
    return Optional.empty();
  }
}
