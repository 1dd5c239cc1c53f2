package io.howdah.azkaban;

import io.howdah.ProgressListener;

/** An execution on the server. */
public interface AzkabanRun extends FlowRun {
  /** Lets running jobs finish, and starts no other until {@link #resume()}. */
  void pause();

  void resume();

  /**
   * Runs the failed and cancelled jobs again.
   *
   * <p>While the execution goes on, that happens inside it, and this run is returned. Once it has
   * ended, a new execution with the same parameters is returned. That one skips the jobs that
   * succeeded, so their output properties are absent.
   */
  AzkabanRun retryFailed();

  @Override
  AzkabanRun onProgress(ProgressListener listener);
}
