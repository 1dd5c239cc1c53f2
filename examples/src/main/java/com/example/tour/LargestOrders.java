package com.example.tour;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A Spark job that keeps the three largest orders. Arguments: the input and output folders. */
public final class LargestOrders {
  private LargestOrders() {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      List<String> largest =
          spark
              .textFile(args[0])
              .sortBy(line -> Long.valueOf(line.split(",")[2]), false, 1)
              .take(3);
      spark.parallelize(largest, 1).saveAsTextFile(args[1]);
    }
  }
}
