package io.howdah.streaming.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.streaming.StreamRun;
import io.howdah.streaming.internal.checkpoint.Checkpoint;
import io.howdah.streaming.internal.checkpoint.Checkpoints;
import io.howdah.streaming.internal.dstream.DStreamExecution;
import io.howdah.streaming.internal.dstream.GroupInput;
import io.howdah.streaming.internal.format.Decoder;
import io.howdah.streaming.internal.format.RowFormat;
import io.howdah.streaming.internal.kafka.Broker;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.run.Execution;
import io.howdah.streaming.internal.run.QueryExecution;
import io.howdah.streaming.internal.run.Runs;
import io.howdah.streaming.internal.source.Source;
import io.howdah.streaming.internal.source.Subscription;
import io.howdah.streaming.internal.source.TopicTable;
import io.howdah.streaming.internal.spark.Query;
import io.howdah.streaming.internal.spark.Session;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.jspecify.annotations.Nullable;

/** All that one {@code Streaming} holds: its session, its Kafka clients and its runs. */
public final class Engine implements AutoCloseable {
  private final ClientSettings settings;
  private final Session session;
  private final Checkpoints checkpoints;
  private final Runs runs;
  private final Map<ClientSettings, Broker> brokers = new ConcurrentHashMap<>();
  private volatile boolean closed;

  private interface Launch {
    Execution start(Checkpoint checkpoint) throws Exception;
  }

  public Engine(ClusterConfig config, @Nullable SparkSession callers) {
    settings = ClientSettings.of(config);
    session = Session.open(config, callers);
    checkpoints = new Checkpoints(config, session);
    runs = new Runs(config);
  }

  public SparkSession spark() {
    requireOpen();
    return session.spark();
  }

  public Broker broker() {
    return brokerFor(settings);
  }

  public Dataset<Row> read(Subscription subscription, RowFormat format) {
    return new TopicTable(connect(subscription), format).asDataset(spark());
  }

  public <T> JavaDStream<T> dstream(
      Subscription subscription, String group, Duration interval, Decoder<T> decoder) {
    Checkpoints.requireName(group);
    return GroupInput.create(
        spark().sparkContext(), connect(subscription), group, interval, decoder);
  }

  public StreamRun submit(String name, DataStreamWriter<?> writer) {
    Query query = Query.of(name, writer);
    return start(
        name,
        () -> checkpoints.claim(name, query.checkpointOption(), query.lasts()),
        checkpoint -> QueryExecution.start(query, checkpoint, settings.timeout()));
  }

  public StreamRun submit(StreamingContext context) {
    GroupInput<?> input = GroupInput.of(context);
    // A group keeps its offsets in Kafka. Its folder, if there is a root, only has an owner.
    return start(
        input.group(),
        () -> checkpoints.claim(input.group(), Optional.empty(), checkpoints.hasRoot()),
        checkpoint -> DStreamExecution.start(input));
  }

  public synchronized void deleteCheckpoint(String name) {
    requireOpen();
    Checkpoints.requireName(name);
    runs.requireFree(name);
    try (Checkpoint checkpoint =
        session.call("open a checkpoint", () -> checkpoints.claim(name, Optional.empty(), true))) {
      checkpoint.clear();
    }
  }

  private synchronized StreamRun start(String name, Callable<Checkpoint> claim, Launch launch) {
    requireOpen();
    runs.requireFree(name);
    String action = "start \"" + name + "\"";
    Checkpoint checkpoint = session.call(action, claim);
    try {
      return runs.add(name, session.call(action, () -> launch.start(checkpoint)), checkpoint);
    } catch (RuntimeException | Error e) {
      checkpoint.close();
      throw e;
    }
  }

  private Source connect(Subscription subscription) {
    return Source.connect(subscription, brokerFor(settings.with(subscription.options())));
  }

  private Broker brokerFor(ClientSettings wanted) {
    requireOpen();
    return brokers.computeIfAbsent(wanted, Broker::new);
  }

  private void requireOpen() {
    if (closed) {
      throw new HowdahException("This Streaming is closed. Open another.");
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    // An interrupt would cut each of Spark's own waits short, and leave it half stopped.
    boolean interrupted = Thread.interrupted();
    try (session) {
      runs.close();
    } finally {
      closed = true;
      brokers.values().forEach(Broker::close);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
