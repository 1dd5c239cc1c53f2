package com.example;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowJob;
import io.howdah.azkaban.LocalFlows;
import io.howdah.azkaban.LocalRun;

/** Runs a flow whose job is a class of this project. */
public final class Main {
  public void run() {
    System.out.println("azkaban: " + System.getenv("ANSWER"));
  }

  public static void main(String[] args) {
    FlowJob job = FlowJob.java("answer", Main.class).property("env.ANSWER", "$(6 * 7)");
    AzkabanProject project = AzkabanProject.of("etl", Flow.builder("ask").job(job).build());
    try (LocalFlows local = LocalFlows.open(ClusterConfig.load())) {
      LocalRun run = local.submit(project, "ask");
      run.await();
      run.logs("answer").forEach(System.out::println);
    }
  }
}
