package com.example;

import org.apache.spark.sql.SparkSession;

/** A Spark job that only starts Spark, since an executor would take long to join. */
public final class Batch {
  private Batch() {}

  public static void main(String[] args) {
    SparkSession.builder().getOrCreate().stop();
  }
}
