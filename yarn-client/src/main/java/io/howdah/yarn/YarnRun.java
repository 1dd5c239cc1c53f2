package io.howdah.yarn;

import io.howdah.ProgressListener;
import io.howdah.Run;
import java.util.List;
import org.apache.hadoop.mapreduce.Counters;

/** A MapReduce job that was submitted. Its log lines start with their container and file. */
public interface YarnRun extends Run {
  /** The counters so far, or the final ones. */
  Counters counters();

  /** The names of the files that this submit had to upload; none for a run that was attached to. */
  List<String> uploaded();

  @Override
  YarnRun onProgress(ProgressListener listener);
}
