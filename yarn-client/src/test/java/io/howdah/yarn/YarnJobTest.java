package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.WordCountMapper;
import com.example.WordCountReducer;
import io.howdah.InvalidInputException;
import java.nio.file.Path;
import java.util.Iterator;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.Test;

class YarnJobTest {
  @SuppressWarnings("ClassCanBeStatic")
  class Inner extends WordCountMapper {}

  static class Strings extends Mapper<Object, Text, String, Text> {}

  static class OldStyle extends Reducer<Text, IntWritable, Text, IntWritable> {
    void reduce(
        Text word,
        Iterator<IntWritable> counts,
        Reducer<Text, IntWritable, Text, IntWritable>.Context context) {}
  }

  static class Swapped extends Mapper<Object, Text, Text, Text> {
    void map(Text line, Object offset, Mapper<Object, Text, Text, Text>.Context context) {}
  }

  private static YarnJob.Builder job() {
    return YarnJob.builder().input("/in").output("/out");
  }

  @Test
  void reportsEveryProblemAtOnce() {
    assertThatThrownBy(
            () ->
                YarnJob.builder()
                    .name("bad")
                    .mapper(Inner.class)
                    .reducer(LongSumReducer.class)
                    .cacheFile(Path.of("none"))
                    .build())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(
            "Job \"bad\" has 5 problems",
            "Inner is not static",
            "no input",
            "no output",
            "none is not a file",
            "the mapper Inner gives values of type IntWritable, but the reducer LongSumReducer takes LongWritable");
  }

  @Test
  void refusesAMapOrReduceThatHadoopWouldNeverCall() {
    assertThatThrownBy(() -> job().mapper(WordCountMapper.class).reducer(OldStyle.class).build())
        .hasMessageContaining("OldStyle has a reduce method that does not override Hadoop's");
    assertThatThrownBy(() -> job().mapper(Swapped.class).build())
        .hasMessageContaining("Swapped has a map method that does not override Hadoop's");
  }

  @Test
  void checksTypesFromTheInputFormatToTheReducer() {
    assertThatThrownBy(
            () ->
                job()
                    .inputFormat(KeyValueTextInputFormat.class)
                    .mapper(WordCountMapper.class)
                    .build())
        .hasMessageContaining(
            "KeyValueTextInputFormat gives keys of type Text, but the mapper WordCountMapper takes LongWritable");
    assertThatThrownBy(
            () -> job().mapper(InverseMapper.class).combiner(WordCountReducer.class).build())
        .hasMessageContaining("the combiner WordCountReducer takes IntWritable");
    assertThatThrownBy(() -> job().mapper(Strings.class).build())
        .hasMessageContaining("keys are of type String, which Hadoop cannot send");
    assertThat(job().mapper(Strings.class).reducers(0).build()).hasToString("Job \"Strings\"");
  }
}
