package com.example;

import java.util.concurrent.CountDownLatch;

/** A job that starts no Spark context, and so is quick. */
public final class Plain {
  private Plain() {}

  public static void main(String[] args) throws InterruptedException {
    switch (args[0]) {
      case "fail" -> throw new IllegalStateException(args[1]);
      case "hog" -> System.out.println(new long[1 << 30].length);
      case "wait" -> new CountDownLatch(1).await();
      default -> System.out.println(args[0]);
    }
  }
}
