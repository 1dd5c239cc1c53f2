package io.howdah.hive;

import io.howdah.ProgressListener;
import io.howdah.Run;

/**
 * Statements that run in the background. Hive's driver is in this JVM, so the run lives and dies
 * with its session. Its logs are the statements and Hive's messages; cancelling it kills its job.
 */
public interface HiveRun extends Run {
  @Override
  HiveRun onProgress(ProgressListener listener);
}
