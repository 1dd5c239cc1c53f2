package io.howdah.streaming.internal.spark;

import io.howdah.hadoop.internal.InProcess;
import io.howdah.streaming.internal.checkpoint.Checkpoint;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.streaming.FileSystemBasedCheckpointFileManager;

/** The settings that make a query fast, each where it is safe. */
public final class QueryDefaults {
  private QueryDefaults() {}

  public static Map<String, String> of(SparkContext context, Checkpoint checkpoint) {
    Map<String, String> settings = new HashMap<>();
    // Spark would warn at each start that it switches this off.
    settings.put("spark.sql.adaptive.enabled", "false");
    if (!context.isLocal() || !checkpoint.isOnThisMachine()) {
      return settings;
    }
    // Each partition writes a state file in each batch. The number is frozen in the checkpoint,
    // so it fits this machine only where no cluster can take the checkpoint over.
    settings.put("spark.sql.shuffle.partitions", String.valueOf(context.defaultParallelism()));
    // Without its native library, Hadoop starts several processes for each checkpoint file. The
    // default manager goes round the file system that does not, and so does Hadoop's cache.
    settings.put(
        "spark.sql.streaming.checkpointFileManagerClass",
        FileSystemBasedCheckpointFileManager.class.getName());
    if (context.hadoopConfiguration().get("fs.file.impl") == null) {
      settings.putAll(InProcess.QUICK_LOCAL_FILES);
    }
    settings.put("fs.file.impl.disable.cache", "true");
    return settings;
  }
}
