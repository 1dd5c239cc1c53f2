package com.example.wordcount;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.ProgressListener;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/**
 * Counts words on YARN: those of the file that {@code -Dinput} names, on the cluster that {@code
 * howdah.properties} names. Without them it counts a line of Hamlet on a mini cluster.
 */
public final class WordCountDemo {
  private WordCountDemo() {}

  public static void main(String[] args) {
    try {
      Optional<Path> input =
          Optional.of(System.getProperty("input", ""))
              .filter(name -> !name.isEmpty())
              .map(Path::of);
      input.ifPresent(WordCountDemo::checkText);
      ClusterConfig named = ClusterConfig.load();
      if (named.get("howdah.yarn").isPresent()
          || named.localDirectory().isPresent()
          || !System.getProperty("howdah.config", "").isEmpty()) {
        count(named, input);
        return;
      }
      System.err.println("Starting HDFS and YARN on this machine...");
      try (MiniCluster mini = MiniCluster.start(MiniService.YARN)) {
        count(mini.config(), input);
      }
    } catch (HowdahException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  static void count(ClusterConfig cluster, Optional<Path> input) {
    // A folder of this run's own, so that the demo touches nothing else on a real cluster.
    String folder = "/tmp/howdah-demo-" + UUID.randomUUID();
    try (Yarn yarn = Yarn.connect(cluster)) {
      input.ifPresentOrElse(
          file -> yarn.files().upload(file, folder + "/words"),
          () -> yarn.files().writeString(folder + "/words", "to be or not to be"));
      try {
        YarnJob job =
            YarnJob.builder()
                .name("word count")
                .mapper(WordCountMapper.class)
                .combiner(WordCountReducer.class)
                .reducer(WordCountReducer.class)
                .input(folder + "/words")
                .output(folder + "/counts")
                .build();
        yarn.submit(job).onProgress(ProgressListener.bar(System.err)).await();
        try (InputStream counts = yarn.files().open(folder + "/counts")) {
          counts.transferTo(System.out);
        } catch (IOException e) {
          throw new HowdahException("Could not read the counts: " + e, e);
        }
      } finally {
        yarn.files().delete(folder);
      }
    }
  }

  private static void checkText(Path file) {
    try (BufferedReader text = Files.newBufferedReader(file)) {
      text.transferTo(java.io.Writer.nullWriter());
    } catch (CharacterCodingException e) {
      throw new HowdahException(file + " is not UTF-8 text. Save it with the encoding UTF-8.", e);
    } catch (IOException e) {
      throw new HowdahException("Cannot read the file " + file.toAbsolutePath() + ": " + e, e);
    }
  }
}
