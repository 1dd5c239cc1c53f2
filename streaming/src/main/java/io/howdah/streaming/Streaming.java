package io.howdah.streaming;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.streaming.internal.Engine;
import io.howdah.streaming.internal.Sinks;
import io.howdah.streaming.internal.source.Subscription;
import java.time.Duration;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaDStreamLike;

/**
 * Spark streams over Kafka, with the set-up done. Thread-safe.
 *
 * <p>Spark runs in this JVM unless {@code spark.master} says otherwise. A query's checkpoint lies
 * under {@code howdah.checkpoints}, by its name, so that a restart goes on where it stopped.
 * Howdah's defaults never replace a value that you or {@code spark-submit} gave.
 *
 * <p>A JVM has one Spark context, which all open instances share, each with a session of its own.
 */
public final class Streaming implements AutoCloseable {
  private final Engine engine;

  private Streaming(Engine engine) {
    this.engine = engine;
  }

  /**
   * Checks the classpath, and starts Spark from the config.
   *
   * @throws InvalidInputException if jars do not fit together, or Spark runs with other settings
   */
  public static Streaming open(ClusterConfig config) {
    return new Streaming(new Engine(config, null));
  }

  /** With your own session, which keeps its settings and stays open. */
  public static Streaming open(ClusterConfig config, SparkSession spark) {
    return new Streaming(new Engine(config, requireNonNull(spark, "spark")));
  }

  public SparkSession spark() {
    return engine.spark();
  }

  /** Several topics, dead letters or options; the methods below are short for its defaults. */
  public TopicSource from(String... topics) {
    return new TopicSource(engine, Subscription.to(List.of(topics)), ',');
  }

  /** See {@link TopicSource#lines}. */
  public Dataset<String> lines(String topic) {
    return from(topic).lines();
  }

  /** See {@link TopicSource#records}. */
  public Dataset<Row> records(String topic) {
    return from(topic).records();
  }

  /** See {@link TopicSource#json}. */
  public <T> Dataset<T> json(String topic, Class<T> bean) {
    return from(topic).json(bean);
  }

  /** See {@link TopicSource#csv}. */
  public <T> Dataset<T> csv(String topic, Class<T> bean, String... columns) {
    return from(topic).csv(bean, columns);
  }

  /** See {@link TopicSource#dstream}. */
  public JavaDStream<String> dstream(String topic, String group, Duration interval) {
    return from(topic).dstream(group, interval);
  }

  /**
   * A writer to a topic, at least once. Rows that have a {@code value} and only the columns of
   * {@link #records} are sent as they are. Any other row is sent as JSON, under its {@code key} if
   * it has one.
   */
  public DataStreamWriter<Row> toTopic(Dataset<?> rows, String topic) {
    return Sinks.toTopic(rows, topic, engine.broker());
  }

  /** A writer that hands each batch to the callback, at least once. */
  public <T> DataStreamWriter<T> toCallback(Dataset<T> rows, BatchCallback<T> callback) {
    return Sinks.toCallback(rows, callback);
  }

  /**
   * Starts a query, or goes on from its checkpoint. Returns once it knows where it starts.
   *
   * @throws InvalidInputException if its sink lasts and it has no checkpoint, or the name is taken
   * @throws HowdahException if the checkpoint has a live owner
   */
  public StreamRun submit(String name, DataStreamWriter<?> writer) {
    return engine.submit(name, writer);
  }

  /**
   * Starts a {@link #dstream}, given it or any stream made from it. The group's offsets are
   * committed only after all outputs of a batch have succeeded. Spark runs one at a time in a JVM.
   */
  public StreamRun submit(JavaDStreamLike<?, ?, ?> stream) {
    return engine.submit(stream.context());
  }

  /**
   * Deletes the offsets and state of a query that is not running, so that it starts anew.
   *
   * @throws HowdahException if the checkpoint has a live owner
   */
  public void deleteCheckpoint(String name) {
    engine.deleteCheckpoint(name);
  }

  /** Stops each run, gracefully for up to {@code howdah.timeout}, and then Spark. */
  @Override
  public void close() {
    engine.close();
  }
}
