package com.example;

import io.howdah.ClusterConfig;

/** A job that calls Howdah. */
public final class ShowConfig {
  private ShowConfig() {}

  public static void main(String[] args) {
    ClusterConfig.load()
        .asMap()
        .forEach((key, value) -> System.out.println("config " + key + "=" + value));
  }
}
