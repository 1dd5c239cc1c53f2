package io.howdah.benchmarks.streaming;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.split;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Report.Peer;
import io.howdah.benchmarks.Suite;
import io.howdah.streaming.Kafka;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Streams beside plain Spark, and sends and reads beside Kafka's own clients. The parts are words,
 * latency, json, keys and clients.
 */
public final class StreamingSuite implements Suite {
  private static final int MESSAGES = 2_000_000;
  private static final int ROUNDS = 3;

  /** A drain of a second shares its cores with the JIT compiler for its first few rounds. */
  private static final int WARM_UPS = 3;

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    try (MiniCluster mini = MiniCluster.start(MiniService.KAFKA);
        Kafka kafka = Kafka.connect(mini.config())) {
      Contestants sides = new Contestants(mini.config());
      if (wanted.test("words")) {
        Work work = wordCount(fill(kafka, "words", random -> words(random, 1000)));
        report.compare(
            "streaming word count, drain 2 million messages",
            WARM_UPS,
            ROUNDS,
            sides.howdah(work, Race::drain),
            new Peer(sides.defaults(work, Race::drain), 10),
            new Peer(sides.partitionsSet(work, Race::drain), 3));
      }
      if (wanted.test("latency")) {
        Latency latency = new Latency(kafka, "ticks");
        report.compare(
            "streaming word count, latency at 10 messages a second",
            1,
            ROUNDS,
            sides.howdah(wordCount("ticks"), latency),
            new Peer(sides.partitionsSet(wordCount("ticks"), latency), 3));
      }
      if (wanted.test("json")) {
        Work work = revenue(fill(kafka, "sales", StreamingSuite::sale));
        drain(report, "JSON into a bean, drain 2 million messages", sides, work);
      }
      if (wanted.test("keys")) {
        Work work = wordCount(fill(kafka, "keys", random -> words(random, 1_000_000)));
        drain(report, "word count over a million words, drain 2 million messages", sides, work);
      }
      if (wanted.test("clients")) {
        new Clients(report, mini.config(), kafka).compare();
      }
    }
  }

  private static void drain(Report report, String title, Contestants sides, Work work)
      throws Exception {
    report.compare(
        title,
        1,
        ROUNDS,
        sides.howdah(work, Race::drain),
        new Peer(sides.partitionsSet(work, Race::drain), Double.NaN));
  }

  private static Work wordCount(String topic) {
    Function<Dataset<?>, Dataset<Row>> count =
        lines -> lines.select(explode(split(col("value"), " ")).as("word")).groupBy("word").count();
    return new Work(topic, streaming -> count.apply(streaming.lines(topic)), count);
  }

  private static Work revenue(String topic) {
    Function<Dataset<?>, Dataset<Row>> sum = sales -> sales.groupBy("region").sum("amount");
    StructType schema = Encoders.bean(Sale.class).schema();
    return new Work(
        topic,
        streaming -> sum.apply(streaming.json(topic, Sale.class)),
        lines ->
            sum.apply(lines.select(from_json(col("value"), schema).as("sale")).select("sale.*")));
  }

  private static String fill(Kafka kafka, String topic, Function<Random, String> message) {
    Random random = new Random(1);
    kafka.createTopic(topic, 2);
    kafka.send(topic, Stream.generate(() -> message.apply(random)).limit(MESSAGES).toList());
    return topic;
  }

  static String words(Random random, int vocabulary) {
    return random
        .ints(5, 0, vocabulary)
        .mapToObj(word -> "w" + word)
        .collect(Collectors.joining(" "));
  }

  private static String sale(Random random) {
    return "{\"region\":\"region-"
        + random.nextInt(20)
        + "\",\"order\":\"order-"
        + random.nextInt()
        + "\",\"amount\":"
        + random.nextInt(10_000)
        + "}";
  }
}
