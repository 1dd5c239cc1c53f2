package com.example.livy;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** An ordinary Spark job, which counts the distinct words among its arguments. */
public final class Etl {
  private Etl() {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      System.out.println("distinct words: " + spark.parallelize(List.of(args)).distinct().count());
    }
  }
}
