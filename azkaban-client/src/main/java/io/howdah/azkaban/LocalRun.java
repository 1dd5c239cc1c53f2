package io.howdah.azkaban;

import io.howdah.ProgressListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A run on this machine. Its logs and files last until its {@link LocalFlows} is closed. */
public interface LocalRun extends FlowRun {
  /** The names of the jobs in the order in which they started, once for each attempt. */
  List<String> order();

  /** The properties that a job passed on. */
  Map<String, String> outputs(String job);

  /** Where the project was unpacked, and where its jobs work. */
  Path directory();

  @Override
  LocalRun onProgress(ProgressListener listener);
}
