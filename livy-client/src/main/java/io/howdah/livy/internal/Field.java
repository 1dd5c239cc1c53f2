package io.howdah.livy.internal;

/** A batch's fields that hold one text or number. */
public enum Field {
  NAME("name", "spark.app.name"),
  CLASS_NAME("className", ""),
  PROXY_USER("proxyUser", ""),
  QUEUE("queue", "spark.yarn.queue"),
  DRIVER_MEMORY("driverMemory", "spark.driver.memory"),
  DRIVER_CORES("driverCores", "spark.driver.cores"),
  EXECUTOR_MEMORY("executorMemory", "spark.executor.memory"),
  EXECUTOR_CORES("executorCores", "spark.executor.cores"),
  NUM_EXECUTORS("numExecutors", "spark.executor.instances");

  private final String json;
  private final String sparkKey;

  Field(String json, String sparkKey) {
    this.json = json;
    this.sparkKey = sparkKey;
  }

  public String json() {
    return json;
  }

  /** The setting that the field overwrites; empty if there is none. */
  String sparkKey() {
    return sparkKey;
  }

  boolean isMemory() {
    return this == DRIVER_MEMORY || this == EXECUTOR_MEMORY;
  }
}
