package io.howdah.streaming.internal;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import io.howdah.streaming.BatchCallback;
import io.howdah.streaming.internal.kafka.Broker;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.kafka010.KafkaSourceProvider;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.types.DataTypes;

/** The writers that Howdah sets up. */
public final class Sinks {
  private static final Set<String> RECORD_COLUMNS =
      Set.of("key", "value", "partition", "offset", "time", "topic", "headers");

  /** Spark's default drops what is below a millisecond. */
  private static final Map<String, String> JSON =
      Map.of("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX");

  private Sinks() {}

  public static DataStreamWriter<Row> toTopic(Dataset<?> rows, String topic, Broker broker) {
    ClientSettings settings = new Topics(broker).writerFor(topic);
    Set<String> names = Set.copyOf(List.of(rows.columns()));
    boolean areRecords =
        names.contains("value")
            && RECORD_COLUMNS.containsAll(names)
            // A bean may have a time and a value too, and its time must not be dropped.
            && (names.contains("offset") || Set.of("key", "value", "headers").containsAll(names));
    List<Column> columns = new ArrayList<>();
    columns.add(areRecords ? content(rows, "value") : to_json(struct("*"), JSON).as("value"));
    if (names.contains("key")) {
      columns.add(content(rows, "key"));
    }
    if (areRecords && names.contains("headers")) {
      columns.add(col("headers"));
    }
    DataStreamWriter<Row> writer =
        rows.select(columns.toArray(Column[]::new))
            .writeStream()
            // By its class, since a fat jar often loses the service file that knows "kafka".
            .format(KafkaSourceProvider.class.getName())
            .option("topic", topic);
    settings.forSink().forEach((key, value) -> writer.option(ClientSettings.PREFIX + key, value));
    return writer;
  }

  private static Column content(Dataset<?> rows, String name) {
    return switch (rows.schema().apply(name).dataType().typeName()) {
      case "binary" -> col(name);
      case "struct", "array", "map" -> to_json(col(name), JSON).as(name);
      default -> col(name).cast(DataTypes.StringType);
    };
  }

  public static <T> DataStreamWriter<T> toCallback(Dataset<T> rows, BatchCallback<T> callback) {
    VoidFunction2<Dataset<T>, Long> once =
        (batch, id) -> {
          // Spark reads Kafka and updates the state in each action on a batch, and only as far as
          // the action needs. A callback that just looks at one row would corrupt the state.
          batch.persist();
          try {
            callback.accept(batch, id);
            if (!isComputed(batch)) {
              batch.queryExecution().toRdd().count();
            }
          } finally {
            batch.unpersist();
          }
        };
    return rows.writeStream().foreachBatch(once);
  }

  private static boolean isComputed(Dataset<?> batch) {
    return batch
        .sparkSession()
        .sharedState()
        .cacheManager()
        .lookupCachedData(batch)
        .exists(
            cached -> cached.cachedRepresentation().cacheBuilder().isCachedColumnBuffersLoaded());
  }
}
