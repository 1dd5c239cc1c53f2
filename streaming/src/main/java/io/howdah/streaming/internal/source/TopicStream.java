package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.kafka.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadAllAvailable;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReportsSourceMetrics;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.apache.spark.sql.kafka010.KafkaMicroBatchStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a source. Spark's {@link Connector} plans the batches; this bounds them, checks before
 * each that the checkpoint and the topics are the same, and has {@link TaskReader} read them.
 */
public final class TopicStream
    implements MicroBatchStream, SupportsTriggerAvailableNow, ReportsSourceMetrics {
  private final Source source;
  private final Intake<InternalRow> intake;
  private final SourceFolder folder;
  private final BatchLimit batchLimit;
  private final KafkaMicroBatchStream connector;
  private volatile @Nullable Offset first;

  TopicStream(Source source, Intake<InternalRow> intake, String location) {
    this.source = source;
    this.intake = intake;
    folder = new SourceFolder(source, location);
    folder.confirm();
    batchLimit = new BatchLimit(intake);
    connector = Connector.open(source, location);
  }

  public Source source() {
    return source;
  }

  /** Where this run began, as JSON, once it has. */
  public Optional<String> first() {
    return Optional.ofNullable(first).map(Offset::json);
  }

  @Override
  public Offset latestOffset(Offset start, ReadLimit limit) {
    beginAt(start);
    Offset end = connector.latestOffset(start, limit);
    if (end == null || end.equals(start)) {
      return end;
    }
    folder.confirm();
    if (limit instanceof ReadAllAvailable || source.maxOffsets().isPresent()) {
      return end;
    }
    Map<TopicPartition, Long> from = Connector.offsets(start.json());
    List<Span> waiting = new ArrayList<>();
    Connector.offsets(end.json())
        .forEach((each, until) -> waiting.add(new Span(each, from.getOrDefault(each, 0L), until)));
    long most = batchLimit.of(waiting);
    return waiting.stream().mapToLong(Span::size).sum() <= most
        ? end
        : connector.latestOffset(start, ReadLimit.maxRows(most));
  }

  @Override
  public InputPartition[] planInputPartitions(Offset start, Offset end) {
    beginAt(start);
    return connector.planInputPartitions(start, end);
  }

  private void beginAt(Offset start) {
    if (first == null) {
      first = start;
    }
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new Readers(intake);
  }

  @Override
  public void stop() {
    intake.release();
    connector.stop();
  }

  @Override
  public Offset latestOffset() {
    return connector.latestOffset();
  }

  @Override
  public Offset initialOffset() {
    return connector.initialOffset();
  }

  @Override
  public Offset deserializeOffset(String json) {
    return connector.deserializeOffset(json);
  }

  @Override
  public ReadLimit getDefaultReadLimit() {
    return connector.getDefaultReadLimit();
  }

  @Override
  public Offset reportLatestOffset() {
    return connector.reportLatestOffset();
  }

  @Override
  public void prepareForTriggerAvailableNow() {
    connector.prepareForTriggerAvailableNow();
  }

  @Override
  public Map<String, String> metrics(Optional<Offset> consumed) {
    return connector.metrics(consumed);
  }

  @Override
  public void commit(Offset end) {
    connector.commit(end);
  }

  @Override
  public String toString() {
    return source.subscription().toString();
  }

  private record Readers(Intake<InternalRow> intake) implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      return intake.open(Connector.spanOf(partition));
    }
  }
}
