package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.testkit.RunAssert;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalYarnTest {
  @TempDir Path directory;
  private Yarn yarn;
  private Jobs jobs;

  /** Notes where it ran, as a breakpoint would. */
  static class Here extends Mapper<LongWritable, Text, LongWritable, Text> {
    static final AtomicInteger CALLS = new AtomicInteger();

    @Override
    protected void setup(Context context) {
      CALLS.incrementAndGet();
    }
  }

  @BeforeEach
  void open() {
    yarn = Yarn.connect(ClusterConfig.local(directory));
    jobs = new Jobs(yarn);
  }

  @AfterEach
  void close() {
    yarn.close();
  }

  @Test
  void reducesUnderADirectoryWhoseNameAUriWouldEscape() {
    try (Yarn there = Yarn.connect(ClusterConfig.local(directory.resolve("my jobs + 100%")))) {
      Jobs its = new Jobs(there);
      there.submit(its.wordCount().build()).await();

      assertThat(its.result()).isEqualTo(Jobs.COUNTS);
    }
  }

  @Test
  void runsTheSameJobInThisJvmUnderTheDirectory() {
    yarn.submit(jobs.wordCount().mapper(Here.class).reducer(Reducer.class).build()).await();
    YarnJob again = jobs.wordCount().overwrite().idempotencyKey("once").build();
    YarnRun run = yarn.submit(again);
    run.await();

    assertThat(Here.CALLS).hasValue(1);
    assertThat(directory.resolve("." + jobs.output + "/part-r-00000"))
        .content()
        .isEqualTo(String.join("\n", Jobs.COUNTS) + "\n");
    assertThat(run.counters().findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue()).isEqualTo(6);
    assertThat(yarn.submit(again)).isSameAs(yarn.attach(run.id()));
    assertThat(jobs.names()).containsExactly("in", "out");
  }

  @Test
  void infersTheTypesOfGenericMappersAndReducers() {
    yarn.submit(
            jobs.doing("a", "b", "a")
                .mapper(InverseMapper.class)
                .combiner(LongSumReducer.class)
                .reducer(LongSumReducer.class)
                .outputFormat(org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat.class)
                .build())
        .await();

    assertThat(directory.resolve("." + jobs.output + "/part-r-00000"))
        .content(java.nio.charset.StandardCharsets.ISO_8859_1)
        .containsSubsequence("SEQ", Text.class.getName(), LongWritable.class.getName());
  }

  @Test
  void takesTypesThatAreGiven() {
    yarn.submit(
            jobs.doing("a")
                .mapper(InverseMapper.class)
                .mapOutputTypes(Text.class, LongWritable.class)
                .outputTypes(Text.class, LongWritable.class)
                .build())
        .await();

    assertThat(jobs.result()).containsExactly("a\t0");
  }

  @Test
  void aMapperThatThrowsIsNamedWithItsLine() {
    assertThatThrownBy(yarn.submit(jobs.doing("throw no good").build())::await)
        .hasMessageContainingAll(
            "IllegalStateException: no good", "at com.example.Obedient.map(Obedient.java:")
        .hasCauseInstanceOf(IllegalStateException.class);
  }

  @Test
  void aJobCanBeCancelled() {
    YarnRun run = yarn.submit(jobs.doing("await /never").build());

    run.cancel();

    RunAssert.assertThat(run).isCancelled();
  }

  @Test
  void neverFallsBackToLocalMode() {
    assertThatThrownBy(() -> Yarn.connect(ClusterConfig.builder().build()))
        .hasMessageContainingAll("howdah.hdfs is not set", "howdah.yarn is not set");
  }
}
