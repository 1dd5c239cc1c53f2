package com.example;

import java.util.Arrays;
import org.apache.spark.api.java.JavaSparkContext;

/** A Spark job that counts its distinct arguments. */
public final class Distinct {
  private Distinct() {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext()) {
      System.out.println("livy: " + spark.parallelize(Arrays.asList(args)).distinct().count());
    }
  }
}
