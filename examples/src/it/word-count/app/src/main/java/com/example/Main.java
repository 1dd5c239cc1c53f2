package com.example;

import io.howdah.ClusterConfig;
import io.howdah.Shipment;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** Counts words, and writes what was shipped and the counts to the file that it is given. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    try (Yarn yarn = Yarn.connect(ClusterConfig.load())) {
      yarn.files().writeString("/main/words", "a b a");
      YarnJob job =
          YarnJob.builder()
              .mapper(WordCountMapper.class)
              .reducer(WordCountReducer.class)
              .input("/main/words")
              .output("/main/counts")
              .build();
      yarn.submit(job).await();

      Shipment shipment = yarn.shipment(job);
      List<String> lines = new ArrayList<>(shipment.entries());
      lines.addAll(shipment.libraries());
      lines.addAll(yarn.files().readLines("/main/counts"));
      Files.write(Paths.get(args[0]), lines);
    }
  }
}
