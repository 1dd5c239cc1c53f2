package com.example.tour;

import com.example.Example;
import com.example.streaming.Order;
import io.howdah.ClusterConfig;
import io.howdah.ProgressListener;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.LocalRun;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.streaming.Kafka;
import io.howdah.streaming.Streaming;
import io.howdah.testkit.MiniService;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.streaming.Trigger;

/**
 * One story through every module. Orders go into Kafka, and a stream lands them in HDFS. A flow
 * then drops the repeats with MapReduce, and reports on the rest with Hive and with Spark.
 */
public final class Tour {
  private static final List<String> REGIONS = List.of("north", "east", "south", "west");

  private final ClusterConfig cluster;

  /** The topic and the folder are this run's own, so nothing else on a real cluster is touched. */
  private final String topic = "howdah-tour-" + UUID.randomUUID();

  private final String folder = "/tmp/" + topic;

  private Tour(ClusterConfig cluster) {
    this.cluster = cluster.toBuilder().set("howdah.checkpoints", folder + "/checkpoints").build();
  }

  public static void main(String[] args) {
    Example.run(
        cluster -> new Tour(cluster).run(),
        MiniService.KAFKA,
        MiniService.YARN,
        MiniService.METASTORE,
        MiniService.LIVY);
  }

  private void run() {
    try (Kafka kafka = Kafka.connect(cluster);
        ClusterFiles files = ClusterFiles.connect(cluster)) {
      kafka.createTopic(topic, 2);
      try {
        List<String> orders = orders();
        kafka.send(topic, orders);
        System.out.println("1. Kafka has " + orders.size() + " orders, some of them twice.");

        land();
        int landed = files.readLines(folder + "/landed").size();
        System.out.println("2. A stream has landed " + landed + " orders in HDFS.");

        System.out.println("3. An Azkaban flow runs MapReduce, and then Hive and Spark.");
        runFlow();

        System.out.println();
        System.out.println("Distinct orders (MapReduce)");
        System.out.println("  " + files.readLines(folder + "/distinct").size());
        print("Revenue by region (Hive)", files.readLines(folder + "/revenue"));
        print("Largest orders (Spark, through Livy)", files.readLines(folder + "/largest"));
      } finally {
        kafka.deleteTopic(topic);
        files.delete(folder);
      }
    }
  }

  /** A thousand orders, of which the shop sends every tenth again. */
  private static List<String> orders() {
    List<String> orders = new ArrayList<>();
    for (int n = 1; n <= 1000; n++) {
      String order = REGIONS.get(n % 4) + ",order-" + n + "," + (n * 37 % 1009) + "," + n;
      orders.add(order);
      if (n % 10 == 0) {
        orders.add(order);
      }
    }
    return orders;
  }

  private void land() {
    try (Streaming streaming = Streaming.open(cluster)) {
      streaming
          .submit(
              "land",
              streaming
                  .csv(topic, Order.class)
                  .select("region", "order", "amount")
                  .writeStream()
                  .format("csv")
                  .option("path", folder + "/landed")
                  .trigger(Trigger.AvailableNow()))
          .await();
    }
  }

  private void runFlow() {
    FlowJob revenue =
        FlowJob.hive(
            "revenue",
            "create temporary external table orders (region string, id string, amount bigint)"
                + " row format delimited fields terminated by ',' location '${folder}/distinct'",
            "insert overwrite directory '${folder}/revenue'"
                + " row format delimited fields terminated by ','"
                + " select region, sum(amount) from orders group by region");
    Flow flow =
        Flow.builder("report")
            .property("folder", folder)
            .job(FlowJob.hadoopJava("distinct", DropRepeats.class))
            .job(revenue.after("distinct"))
            .job(FlowJob.java("largest", SubmitLargestOrders.class).after("distinct"))
            .build();

    try (LocalFlows local = LocalFlows.open(cluster)) {
      LocalRun run = local.submit(AzkabanProject.of("tour", flow), "report");
      run.onProgress(ProgressListener.bar(System.out)).await();
    }
  }

  private static void print(String title, List<String> rows) {
    System.out.println(title);
    rows.forEach(row -> System.out.println("  " + row.replace(',', '\t')));
  }
}
