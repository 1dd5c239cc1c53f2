package com.example.hive;

import io.howdah.ClusterConfig;
import io.howdah.hive.EmbeddedHive;

/** Loads a local file from the folder that it is given, and runs a job over it. */
public final class HiveFromWindows {
  private HiveFromWindows() {}

  public static void main(String[] args) {
    try (EmbeddedHive hive = EmbeddedHive.open(ClusterConfig.load())) {
      hive.execute(
          "create table windows (name string); load data local inpath ? into table windows",
          args[0] + "/names.txt");
      System.out.println("last: " + hive.query(String.class, "select max(name) from windows"));
    }
  }
}
