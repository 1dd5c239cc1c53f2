package io.howdah;

import io.howdah.internal.run.ProgressBar;
import java.io.PrintStream;

/**
 * Hears of each change in a run's status, in order. It is called on a polling thread, so it must
 * not block. Changes of state are logged through slf4j with or without a listener.
 */
@FunctionalInterface
public interface ProgressListener {
  void onProgress(RunStatus status);

  /** Draws a one-line bar: {@code run.onProgress(ProgressListener.bar(System.out))}. */
  static ProgressListener bar(PrintStream out) {
    return new ProgressBar(out);
  }
}
