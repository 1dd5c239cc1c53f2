package com.example.streaming;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.split;

import io.howdah.ClusterConfig;
import io.howdah.streaming.Streaming;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Counts the words that one topic holds into another, and ends. It runs from the IDE or, unchanged,
 * on YARN. Arguments: the two topics.
 */
public final class WordsToTopic {
  private WordsToTopic() {}

  public static void main(String[] args) {
    try (Streaming streaming = Streaming.open(ClusterConfig.load())) {
      Dataset<Row> counts =
          streaming
              .lines(args[0])
              .select(explode(split(col("value"), " ")).as("word"))
              .groupBy("word")
              .count();
      streaming
          .submit(
              "word_count",
              streaming
                  .toTopic(counts, args[1])
                  .outputMode("update")
                  .trigger(Trigger.AvailableNow()))
          .await();
    }
  }
}
