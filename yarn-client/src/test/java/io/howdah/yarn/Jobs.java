package io.howdah.yarn;

import com.example.Obedient;
import com.example.WordCountMapper;
import com.example.WordCountReducer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Jobs for tests, in a folder of their own. */
final class Jobs {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final List<String> COUNTS = List.of("be\t2", "not\t1", "or\t1", "to\t2");

  final String folder = "/jobs/" + UUID.randomUUID();
  final String input = folder + "/in";
  final String output = folder + "/out";
  final String gate = folder + "/gate";
  private final Yarn yarn;

  Jobs(Yarn yarn) {
    this.yarn = yarn;
  }

  YarnJob.Builder wordCount() {
    yarn.files().writeString(input, "to be or not to be");
    return YarnJob.builder()
        .mapper(WordCountMapper.class)
        .reducer(WordCountReducer.class)
        .input(input)
        .output(output);
  }

  /** A job whose mapper carries out the commands of {@link Obedient}. */
  YarnJob.Builder doing(String... commands) {
    yarn.files().writeString(input, String.join("\n", commands));
    return YarnJob.builder().mapper(Obedient.class).input(input).output(output);
  }

  List<String> result() {
    return yarn.files().readLines(output);
  }

  List<String> names() {
    return yarn.files().list(folder).stream().map(file -> file.getPath().getName()).toList();
  }

  static boolean ranInOneJvm(YarnRun run) {
    return run.counters()
            .findCounter(org.apache.hadoop.mapreduce.JobCounter.TOTAL_LAUNCHED_UBERTASKS)
            .getValue()
        > 0;
  }
}
