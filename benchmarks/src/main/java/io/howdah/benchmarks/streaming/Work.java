package io.howdah.benchmarks.streaming;

import io.howdah.streaming.Streaming;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * An aggregate over a topic, with a text and a number in each row.
 *
 * @param plain the same query, over the text that Spark's own source gives
 */
record Work(
    String topic,
    Function<Streaming, Dataset<Row>> howdah,
    Function<Dataset<?>, Dataset<Row>> plain) {}
