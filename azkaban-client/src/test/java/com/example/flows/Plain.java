package com.example.flows;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;

/** Jobs with each of the other constructors that Azkaban tries. Each prints what it was given. */
public final class Plain {
  private Plain() {}

  public static void main(String[] args) {
    System.out.println(List.of(args) + " " + System.getProperty("mode"));
  }

  public static class WithProperties {
    public WithProperties(String name) {
      throw new AssertionError("Azkaban prefers the other constructor");
    }

    public WithProperties(String name, Properties properties) {
      System.out.println(name + " got " + properties.get("who"));
    }

    public void run() {}
  }

  public static class WithMap {
    public WithMap(String name, Map<String, String> properties) {
      System.out.println(name + " got " + properties.get("who"));
    }

    public void start() {}
  }

  public static class WithName {
    public WithName(String name) {
      System.out.println(name + " got nothing");
    }

    public void run() {}
  }

  public static class Loading {
    public void run() {
      System.out.println(
          "livy is " + io.howdah.ClusterConfig.load().get("howdah.livy").orElseThrow());
    }
  }

  public static class Waiting {
    public void run() throws InterruptedException {
      System.out.println("waiting");
      new CountDownLatch(1).await();
    }

    public void cancel() {
      System.out.println("cancel was called");
    }
  }
}
