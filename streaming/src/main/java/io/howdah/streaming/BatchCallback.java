package io.howdah.streaming;

import org.apache.spark.sql.Dataset;

/** Receives each batch of a query, on the driver. If it throws, the query fails. */
@FunctionalInterface
public interface BatchCallback<T> {
  /**
   * Handles one batch.
   *
   * @param id the same after a restart that repeats the batch, so that you can skip it
   */
  void accept(Dataset<T> batch, long id) throws Exception;
}
