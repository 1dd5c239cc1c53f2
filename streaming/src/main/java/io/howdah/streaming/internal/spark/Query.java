package io.howdah.streaming.internal.spark;

import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.streaming.internal.checkpoint.Checkpoints;
import io.howdah.streaming.internal.source.Source;
import io.howdah.streaming.internal.source.TopicTable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import scala.Option;
import scala.collection.JavaConverters;

/** A writer under a name. Spark's writer has no getters, so this reads its fields. */
public final class Query {
  private static final Set<String> FLEETING_SINKS = Set.of("memory", "console", "noop");
  private static final String CHECKPOINT = "checkpointLocation";
  private static final String OPTIONS = "extraOptions";

  private final String name;
  private final DataStreamWriter<?> writer;

  private Query(String name, DataStreamWriter<?> writer) {
    this.name = name;
    this.writer = writer;
  }

  public static Query of(String name, DataStreamWriter<?> writer) {
    Checkpoints.requireName(name);
    Query query = new Query(name, writer);
    // Spark would find this out only after it has started the query, and leave that running.
    if (query.sink().equals("memory") && !name.matches("\\w+")) {
      throw new InvalidInputException(
          "Query \"" + name + "\"",
          List.of("a memory sink's name is its table's. Use only A-Z, a-z, 0-9 and _."));
    }
    return query;
  }

  /** Whether the sink's output outlasts this JVM, so that a restart must not repeat it. */
  public boolean lasts() {
    return !FLEETING_SINKS.contains(sink());
  }

  /** The checkpoint that the writer names itself. */
  public Optional<String> checkpointOption() {
    Option<?> given = ((CaseInsensitiveMap<?>) field(OPTIONS)).get(CHECKPOINT);
    return given.isDefined() ? Optional.of(given.get().toString()) : Optional.empty();
  }

  /** The query's sources that Howdah made. */
  public List<Source> sources() {
    return JavaConverters.seqAsJavaList(rows().queryExecution().analyzed().collectLeaves()).stream()
        .flatMap(
            leaf ->
                leaf instanceof StreamingRelationV2 relation
                        && relation.table() instanceof TopicTable table
                    ? Stream.of(table.source())
                    : Stream.empty())
        .toList();
  }

  /**
   * Starts the query, and leaves the writer and the session as they were.
   *
   * @param defaults settings for this query alone, where the session has no value. A query takes a
   *     copy of its session when it starts.
   */
  public StreamingQuery start(String checkpoint, Map<String, String> defaults)
      throws TimeoutException, IllegalAccessException {
    SparkSession spark = rows().sparkSession();
    synchronized (spark) {
      Object options = field(OPTIONS);
      Map<String, String> added = new HashMap<>(defaults);
      added.keySet().removeIf(spark.sessionState().conf()::contains);
      try {
        added.forEach(spark.conf()::set);
        return writer.queryName(name).option(CHECKPOINT, checkpoint).start();
      } finally {
        added.keySet().forEach(spark.conf()::unset);
        FieldUtils.writeField(writer, OPTIONS, options, true);
      }
    }
  }

  public String name() {
    return name;
  }

  public Dataset<?> rows() {
    return (Dataset<?>) field("df");
  }

  private String sink() {
    return field("source").toString().toLowerCase(Locale.ROOT);
  }

  private Object field(String field) {
    try {
      return FieldUtils.readField(writer, field, true);
    } catch (IllegalAccessException e) {
      throw new HowdahException("Could not read Spark's writer: " + e, e);
    }
  }
}
