package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/** A Spark job. It throws after "fail", and after "read" compares a shipped file with a text. */
public final class Etl {
  private Etl() {}

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      String command = args.length == 0 ? "" : args[0];
      if (command.equals("fail")) {
        throw new IllegalStateException("the load failed", cause());
      }
      if (command.equals("read")) {
        // YARN puts a shipped file in the working directory.
        Path file =
            Files.exists(Path.of(args[1])) ? Path.of(args[1]) : Path.of(SparkFiles.get(args[1]));
        if (!Files.readString(file).equals(args[2])) {
          throw new IllegalArgumentException(Files.readString(file) + " is not " + args[2]);
        }
      } else {
        int sum = spark.parallelize(List.of(1, 2, 3, 4), 2).reduce(Integer::sum);
        System.out.println("sum " + sum + " as " + spark.sparkUser() + " for " + List.of(args));
      }
    }
  }

  private static Exception cause() {
    return new ArithmeticException("no rows for 2027-01-02");
  }
}
