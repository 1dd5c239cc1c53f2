package io.howdah.benchmarks.streaming;

import io.howdah.benchmarks.Side;
import io.howdah.internal.Threads;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.spark.sql.Row;

/** What is timed of a query, whichever side runs it. */
interface Race {
  Side.Sample run(Entrant entrant) throws Exception;

  /** A query that is ready to start, in update mode, with a callback for each batch. */
  interface Entrant {
    /** Starts it, and gives a wait that ends when it has caught up. */
    Runnable start(Consumer<List<Row>> updates) throws Exception;
  }

  /** From the start until the callback has the whole backlog's result. */
  static Side.Sample drain(Entrant entrant) throws Exception {
    List<List<Row>> batches = new CopyOnWriteArrayList<>();
    long start = System.nanoTime();
    entrant.start(batches::add).run();
    Duration time = Threads.since(start);
    Map<String, Long> totals = new HashMap<>();
    batches.forEach(rows -> rows.forEach(row -> totals.put(row.getString(0), row.getLong(1))));
    return new Side.Sample(time, totals);
  }
}
