package io.howdah.yarn.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.internal.pack.ClassFile;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmallJobsTest {
  private final Configuration conf = Configurations.from(ClusterConfig.builder().build());

  private Map<String, String> tuned(OptionalLong bytes, ClassFile... classes) {
    conf.setInt(MRJobConfig.NUM_MAPS, 1);
    SmallJobs.tune(conf, bytes, List.of(classes));
    return JobXml.forContainers(conf, new Credentials()).getPropsWithPrefix("");
  }

  private static ClassFile withStatic(String type, boolean isFinal, String call) {
    return new ClassFile(
        "a/Map",
        Set.of(),
        Set.of(),
        Set.of("a/Map.x", call),
        List.of(new ClassFile.StaticField("x", type, isFinal)));
  }

  @Test
  void leavesALargeJobAndOneOfUnknownSizeAsTheyWere() {
    Map<String, String> before = tuned(OptionalLong.empty());

    assertThat(tuned(OptionalLong.of(17 << 20)))
        .isEqualTo(before)
        .doesNotContainKeys(MRJobConfig.JOB_UBERTASK_ENABLE, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS);
    assertThat(tuned(OptionalLong.of(100))).containsEntry(MRJobConfig.JOB_UBERTASK_ENABLE, "true");
  }

  @Test
  void neverOverridesWhatWasSet() {
    conf.set(MRJobConfig.JOB_UBERTASK_ENABLE, "false");
    conf.set(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "1000");
    conf.set(MRJobConfig.MR_AM_COMMAND_OPTS, "-XX:+UseG1GC");

    assertThat(tuned(OptionalLong.of(100)))
        .containsEntry(MRJobConfig.JOB_UBERTASK_ENABLE, "false")
        .containsEntry(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, "1000");
    assertThat(conf.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS))
        .contains("-XX:TieredStopAtLevel=1")
        .doesNotContain("SerialGC", "CompileCommand");
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.map.java.opts, -Duser.timezone=UTC, false",
    "mapreduce.map.java.opts, -Xmx4g, false",
    "mapreduce.map.java.opts, -Xmx820m, true",
    "mapreduce.reduce.env, A=1, false",
    "mapreduce.map.maxattempts, 4, false"
  })
  void sharesAJvmOnlyIfTasksLoseNoSetting(String key, String value, boolean shares) {
    conf.set(key, value);

    assertThat(tuned(OptionalLong.of(100)).containsKey(MRJobConfig.JOB_UBERTASK_ENABLE))
        .isEqualTo(shares);
  }

  @ParameterizedTest
  @CsvSource({
    "I, true, '', true",
    "I, false, '', false",
    "Ljava/util/Map;, true, '', false",
    "Lorg/slf4j/Logger;, true, '', true",
    "Lorg/apache/hadoop/io/IntWritable;, true, '', true",
    "Lorg/apache/hadoop/io/IntWritable;, true, org/apache/hadoop/io/IntWritable.set, false",
    "I, true, java/util/TimeZone.setDefault, false",
    "I, true, java/sql/DriverManager.getConnection, false",
    "I, true, a/Context.getTaskAttemptID, false",
    "I, true, java/net/URI.create, true"
  })
  void sharesAJvmOnlyIfTasksShareNoStateAndNeedNoRetry(
      String type, boolean isFinal, String call, boolean shares) {
    assertThat(
            tuned(OptionalLong.of(100), withStatic(type, isFinal, call))
                .containsKey(MRJobConfig.JOB_UBERTASK_ENABLE))
        .isEqualTo(shares);
  }
}
