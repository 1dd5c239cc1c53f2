package com.example.azkaban;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.Azkaban;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.LocalRun;
import java.time.Duration;

/** A diamond of commands. It runs on this machine, and then on Azkaban if the config names one. */
public final class IngestFlow {
  private IngestFlow() {}

  static AzkabanProject project() {
    Flow flow =
        Flow.builder("ingest")
            .property("dir", "data/${azkaban.flow.execid}")
            .job(FlowJob.command("create_dir", "mkdir -p ${dir}"))
            .job(fetch("orders"))
            .job(fetch("users"))
            .job(FlowJob.command("upload", "sh upload.sh ${dir}").after("get_orders", "get_users"))
            .job(FlowJob.command("load", "cat warehouse.csv").after("upload"))
            .build();
    return AzkabanProject.builder("etl")
        .flow(flow)
        .resource("res/orders.csv", "order,1\n")
        .resource("res/users.csv", "user,7\n")
        .resource("upload.sh", "cat \"$1\"/*.csv > warehouse.csv\n")
        .build();
  }

  private static FlowJob fetch(String table) {
    return FlowJob.command("get_" + table, "cp res/" + table + ".csv ${dir}")
        .after("create_dir")
        .retries(12, Duration.ofMinutes(5));
  }

  public static void main(String[] args) {
    run(ClusterConfig.load());
  }

  static void run(ClusterConfig cluster) {
    AzkabanProject project = project();
    try (LocalFlows local = LocalFlows.open(cluster)) {
      LocalRun run = local.submit(project, "ingest");
      run.followLogs(System.out::println);
      run.await();
      System.out.println(project.flow("ingest").toMermaid(run));
    }
    if (cluster.get("howdah.azkaban").isPresent()) {
      try (Azkaban azkaban = Azkaban.connect(cluster)) {
        azkaban.upload(project);
        azkaban.submit("etl", "ingest").await();
      }
    }
  }
}
