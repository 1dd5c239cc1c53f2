package com.example;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.LocalRun;
import io.howdah.hive.EmbeddedHive;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.streaming.Kafka;
import io.howdah.streaming.Streaming;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;

/** Runs each module's main job from one Spring Boot jar. */
@SpringBootApplication(exclude = DataSourceAutoConfiguration.class)
public class Application implements CommandLineRunner {
  private final ClusterConfig cluster = ClusterConfig.load();

  /** A class that only this jar has, so the job proves that it was shipped. */
  public static class Sum extends IntSumReducer<Text> {}

  public static void main(String[] args) {
    SpringApplication.run(Application.class, args);
  }

  @Override
  public void run(String... args) {
    try (Livy livy = Livy.connect(cluster)) {
      var batch = livy.submit(LivyBatch.builder().mainClass(Batch.class).build());
      hive();
      stream();
      mapReduce();
      flow();
      System.out.println("livy: " + batch.await().state());
    }
  }

  private void hive() {
    try (EmbeddedHive hive = EmbeddedHive.temporary()) {
      hive.execute("create table words stored as orc as select explode(array('a', 'b')) as word");
      System.out.println("hive: " + hive.query(String.class, "select word from words"));
    }
  }

  private void stream() {
    ClusterConfig kafkaAlone = cluster.toBuilder().unset("howdah.hdfs").build();
    try (Kafka kafka = Kafka.connect(kafkaAlone);
        Streaming streaming = Streaming.open(kafkaAlone)) {
      kafka.createTopic("boot", 1);
      kafka.send("boot", List.of("a", "b"));
      streaming
          .submit("lines", streaming.lines("boot").writeStream().format("memory"))
          .awaitCaughtUp(Duration.ofMinutes(3));
      System.out.println("streaming: " + streaming.spark().table("lines").collectAsList());
    }
  }

  private void mapReduce() {
    try (Yarn yarn = Yarn.connect(cluster)) {
      yarn.files().writeString("/boot/words", "a b a");
      yarn.submit(
              YarnJob.builder()
                  .mapper(TokenCounterMapper.class)
                  .reducer(Sum.class)
                  .input("/boot/words")
                  .output("/boot/counts")
                  .build())
          .await();
      System.out.println("yarn: " + yarn.files().readLines("/boot/counts"));
    }
  }

  private void flow() {
    Flow flow = Flow.builder("ask").job(FlowJob.command("answer", "echo $(6 * 7)")).build();
    try (LocalFlows local = LocalFlows.open(cluster)) {
      LocalRun run = local.submit(AzkabanProject.of("etl", flow), "ask");
      run.await();
      System.out.println("azkaban: " + run.logs("answer").filter("42"::equals).toList());
    }
  }
}
