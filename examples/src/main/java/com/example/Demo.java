package com.example;

import com.example.azkaban.IngestFlow;
import com.example.files.NotesOnHdfs;
import com.example.hive.WordReport;
import com.example.livy.LivyDemo;
import com.example.streaming.RevenueByRegion;
import com.example.tour.Tour;
import com.example.wordcount.WordCountDemo;

/** Runs the example that {@code mvn -q -Pdemo package -Ddemo=NAME} names. */
public final class Demo {
  private Demo() {}

  public static void main(String[] args) {
    String name = System.getProperty("demo", "yarn");
    switch (name) {
      case "yarn" -> WordCountDemo.main(args);
      case "tour" -> Tour.main(args);
      case "files" -> NotesOnHdfs.main(args);
      case "livy" -> LivyDemo.main(args);
      case "hive" -> WordReport.main(args);
      case "streaming" -> RevenueByRegion.main(args);
      case "azkaban" -> IngestFlow.main(args);
      default ->
          Example.fail(
              "There is no demo \""
                  + name
                  + "\". Choose yarn, tour, files, livy, hive, streaming or azkaban.");
    }
  }
}
