package io.howdah.livy;

import io.howdah.HowdahException;
import io.howdah.ProgressListener;
import io.howdah.Run;
import java.util.Optional;

/**
 * A Spark batch. Its logs are those that Livy keeps: the output of {@code spark-submit}, which
 * includes the driver's only in client mode.
 */
public interface LivyRun extends Run {
  /** The name as it was given, without the mark that makes it unique in Livy. */
  Optional<String> name();

  /** Who submitted the batch; empty where Livy does not authenticate. */
  Optional<String> owner();

  /** Who the batch runs as; empty where Livy does not impersonate. */
  Optional<String> proxyUser();

  /**
   * The cluster's id for the application, once Livy knows it; never with a local or standalone
   * master.
   */
  Optional<String> applicationId();

  /** The Spark UI, under the same conditions as {@link #applicationId()}. */
  Optional<String> sparkUiUrl();

  /**
   * Stops the batch. Livy drops a batch that it kills, so only this client, YARN or a standalone
   * master can tell afterwards that it was cancelled.
   *
   * @throws HowdahException if the driver runs where this client cannot reach it
   */
  @Override
  void cancel();

  /**
   * Has Livy drop a batch that has ended. This handle keeps its status and its log.
   *
   * @throws HowdahException if it has not ended
   */
  void delete();

  @Override
  LivyRun onProgress(ProgressListener listener);
}
