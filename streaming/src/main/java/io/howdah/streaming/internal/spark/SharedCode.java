package io.howdah.streaming.internal.spark;

import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.util.MutableURLClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * Lets tasks in this JVM run the code that the driver has generated. {@code CodeGenerator} keeps it
 * by the thread's class loader, and each context's executor has a loader of its own, even with no
 * jar in it. So it would compile each query again, and the JVM would interpret that anew.
 */
public final class SharedCode implements SparkPlugin, ExecutorPlugin {
  @Override
  public @Nullable DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return this;
  }

  /** Spark sets the loader before each task, so a jar that is added later is seen. */
  @Override
  public void onTaskStart() {
    Thread task = Thread.currentThread();
    if (task.getContextClassLoader() instanceof MutableURLClassLoader executors
        && executors.getURLs().length == 0
        && executors.getParent() != null) {
      task.setContextClassLoader(executors.getParent());
    }
  }
}
