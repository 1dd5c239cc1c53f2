package io.howdah.streaming.internal.dstream;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.internal.Problems;
import io.howdah.streaming.internal.format.Decoder;
import io.howdah.streaming.internal.kafka.Blackout;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.source.Intake;
import io.howdah.streaming.internal.source.Source;
import io.howdah.streaming.internal.source.TaskReader;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.dstream.DStream;
import org.apache.spark.streaming.dstream.InputDStream;
import org.apache.spark.util.TaskCompletionListener;
import scala.Option;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * A consumer group's records as a DStream. Spark's own connector stops at the gaps that compaction
 * and transactions leave, and commits a batch's offsets only when the next batch is made.
 *
 * <p>Spark serializes a DStream that has a checkpoint folder, but this one is never restored.
 */
public final class GroupInput<T> extends InputDStream<T> {
  private static final long serialVersionUID = 1L;

  private final String group;
  private final transient Source source;
  private final transient Intake<T> intake;
  private final transient GroupCursor cursor;
  private final transient Blackout blackout;

  private GroupInput(StreamingContext context, Source source, String group, Intake<T> intake) {
    super(context, tag());
    this.group = group;
    this.source = source;
    this.intake = intake;
    cursor = new GroupCursor(source, group, intake, givenLimit(context, source));
    blackout = new Blackout(source.settings().outageLimit());
  }

  public static <T> JavaDStream<T> create(
      SparkContext spark, Source source, String group, Duration interval, Decoder<T> decoder) {
    Problems problems = new Problems("The DStream of the group \"" + group + "\"");
    problems.addIf(interval.toMillis() < 1, "its interval must be a millisecond or more.");
    problems.addIf(
        !source.startingOffsets().matches("(?i)earliest|latest"),
        "its startingOffsets must be earliest or latest.");
    source.subscription().options().keySet().stream()
        .filter(
            key -> !key.matches("kafka\\..*|startingoffsets|failondataloss|maxoffsetspertrigger"))
        .forEach(key -> problems.add("the option " + key + " is for structured queries only."));
    problems.throwIfAny();
    StreamingContext context =
        new StreamingContext(spark, Durations.milliseconds(interval.toMillis()));
    return new JavaDStream<>(
        new GroupInput<>(context, source, group, source.newIntake(decoder)), tag());
  }

  /** The input behind a stream that Howdah made. */
  public static GroupInput<?> of(StreamingContext context) {
    return Stream.of(context.graph().getInputStreams())
        .filter(GroupInput.class::isInstance)
        .map(input -> (GroupInput<?>) input)
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "The DStream",
                    List.of("it does not come from Streaming.dstream. Start its own context.")));
  }

  private static OptionalLong givenLimit(StreamingContext context, Source source) {
    long rate = context.conf().getLong("spark.streaming.kafka.maxRatePerPartition", 0);
    long millis = context.graph().batchDuration().milliseconds();
    return source.maxOffsets().isPresent() || rate <= 0
        ? source.maxOffsets()
        : OptionalLong.of(Math.max(1, rate * source.held().size() * millis / 1000));
  }

  /** As in all of Spark's Java API, a stream's elements are plain objects to Scala. */
  static <T> ClassTag<T> tag() {
    return ClassTag$.MODULE$.apply(Object.class);
  }

  public String group() {
    return group;
  }

  Source source() {
    return source;
  }

  GroupCursor cursor() {
    return cursor;
  }

  /** Also the group of the stream's Spark jobs. */
  String runId() {
    return intake.id().toString();
  }

  @Override
  public void start() {
    if (cursor.committed().isEmpty()) {
      throw new HowdahException(
          "Start this DStream with Streaming.submit, which commits its offsets, not with its context.");
    }
    // Spark copies these to each job, and has just cleared the caller's group from them.
    Properties jobs = requireNonNull(context().savedProperties().get());
    jobs.setProperty("spark.jobGroup.id", runId());
    jobs.setProperty("spark.job.interruptOnCancel", "true");
  }

  @Override
  public Option<RDD<T>> compute(Time time) {
    boolean endsWindows =
        Stream.of(context().graph().getOutputStreams())
            .map(DStream::slideDuration)
            .allMatch(time.minus(zeroTime())::isMultipleOf);
    List<Span> spans =
        blackout.outlast(() -> cursor.take(time.milliseconds(), endsWindows)).orElse(List.of());
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(context().sparkContext());
    Intake<T> reading = intake;
    return Option.apply(
        spans.isEmpty()
            ? spark.<T>emptyRDD().rdd()
            : spark.parallelize(spans, spans.size()).flatMap(span -> read(reading, span)).rdd());
  }

  private static <T> Iterator<T> read(Intake<T> intake, Span span) {
    TaskReader<T> reader = intake.open(span);
    TaskCompletionListener close = task -> reader.close();
    TaskContext.get().addTaskCompletionListener(close);
    return reader.iterator();
  }

  @Override
  public void stop() {
    intake.release();
  }
}
