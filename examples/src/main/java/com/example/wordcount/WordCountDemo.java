package com.example.wordcount;

import com.example.Example;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.ProgressListener;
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
    Optional<Path> input =
        Optional.of(System.getProperty("input", "")).filter(name -> !name.isEmpty()).map(Path::of);
    input.flatMap(WordCountDemo::problemOf).ifPresent(Example::fail);
    Example.run(cluster -> count(cluster, input), MiniService.YARN);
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

  private static Optional<String> problemOf(Path file) {
    try (BufferedReader text = Files.newBufferedReader(file)) {
      text.transferTo(java.io.Writer.nullWriter());
      return Optional.empty();
    } catch (CharacterCodingException e) {
      return Optional.of(file + " is not UTF-8 text. Save it with the encoding UTF-8.");
    } catch (IOException e) {
      return Optional.of("Cannot read the file " + file.toAbsolutePath() + ": " + e);
    }
  }
}
