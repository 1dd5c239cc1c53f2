package io.howdah.streaming;

import io.howdah.ClusterConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Tests with a {@link Streaming} each, on one Spark context for the class. */
abstract class OnSpark extends OnKafka {
  private static Streaming keepsTheContext;

  Streaming streaming;

  @BeforeAll
  static void startSpark(ClusterConfig cluster) {
    keepsTheContext = Streaming.open(forThisJava(cluster));
  }

  @AfterAll
  static void stopSpark() {
    keepsTheContext.close();
  }

  @BeforeEach
  void open() {
    streaming = Streaming.open(config);
  }

  @AfterEach
  void close() {
    streaming.close();
  }

  /** Runs a query up to the present, and gives what it put out. */
  <T> List<T> drain(String name, Dataset<T> rows) {
    List<T> seen = Collections.synchronizedList(new ArrayList<>());
    StreamRun run =
        streaming.submit(
            name, streaming.toCallback(rows, (batch, id) -> seen.addAll(batch.collectAsList())));
    run.awaitCaughtUp(PATIENCE);
    run.stop();
    return seen;
  }

  List<String> table(String name) {
    return streaming.spark().table(name).collectAsList().stream()
        .map(row -> row.mkString(" "))
        .toList();
  }
}
