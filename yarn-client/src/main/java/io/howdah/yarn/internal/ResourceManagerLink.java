package io.howdah.yarn.internal;

import io.howdah.HowdahException;
import io.howdah.OutcomeUnknownException;
import io.howdah.UnreachableException;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.internal.Mutex;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/** One user's connection to the ResourceManager, made at first use. Thread-safe. */
final class ResourceManagerLink implements AutoCloseable {
  private final Hadoop hadoop;
  private final Mutex connecting = new Mutex();
  private @Nullable YarnClient client;

  interface Call<T> {
    T on(YarnClient client) throws IOException, YarnException;
  }

  ResourceManagerLink(Hadoop hadoop) {
    this.hadoop = hadoop;
  }

  static boolean hasEnded(ApplicationReport report) {
    return EnumSet.of(
            YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED)
        .contains(report.getYarnApplicationState());
  }

  <T> T call(String action, Call<T> call) {
    return hadoop.call(action, () -> call.on(connecting.call(this::client)));
  }

  /** Empty if YARN does not know the application. */
  Optional<ApplicationReport> report(ApplicationId application) {
    return call(
        "ask YARN about " + application,
        yarn -> {
          try {
            return Optional.of(yarn.getApplicationReport(application));
          } catch (ApplicationNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  boolean mayBeRunning(ApplicationId application) {
    return report(application).filter(report -> !hasEnded(report)).isPresent();
  }

  /**
   * YARN takes an application id only once, so the call can be repeated until its outcome is clear.
   */
  void submit(ApplicationSubmissionContext context, RunId run) {
    Duration patience = Keys.TIMEOUT.duration(hadoop.config());
    long start = System.nanoTime();
    while (true) {
      try {
        call(
            "submit " + JobSpec.labelOf(context.getApplicationName()),
            yarn -> yarn.submitApplication(context));
        return;
      } catch (HowdahException e) {
        boolean interrupted = Thread.currentThread().isInterrupted();
        if (!interrupted
            && !(e instanceof UnreachableException)
            && !String.valueOf(e.getMessage()).contains("Timed out while waiting")) {
          if (wasTaken(context.getApplicationId(), e)) {
            return;
          }
          throw e;
        }
        if (interrupted || Threads.since(start).compareTo(patience) >= 0) {
          throw new OutcomeUnknownException(
              run.toString(),
              "YARN did not confirm "
                  + run.job()
                  + ", which may have started. Attach to "
                  + run
                  + " before you submit again. "
                  + e.getMessage(),
              e);
        }
        java.util.concurrent.locks.LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
    }
  }

  /**
   * Whether an error is only the answer to a repeated request: YarnClientImpl also throws if the
   * first has ended in the meantime, or is being taken in at that moment.
   */
  private boolean wasTaken(ApplicationId application, HowdahException error) {
    String message = String.valueOf(error.getCause());
    return message.contains("is already present")
        || (message.contains("Failed to submit")
            && report(application).filter(report -> report.getLaunchTime() > 0).isPresent());
  }

  /**
   * MapReduce's view of this connection. Hadoop's own would open one for each job, and never close
   * it.
   */
  ResourceMgrDelegate delegate(Configuration job) {
    YarnClient shared = call("connect to YARN", yarn -> yarn);
    return new ResourceMgrDelegate(new YarnConfiguration(job)) {
      {
        client = shared;
      }

      @Override
      protected void serviceInit(Configuration conf) {}

      @Override
      protected void serviceStart() {}

      @Override
      protected void serviceStop() {}
    };
  }

  private YarnClient client() {
    if (client == null) {
      Configuration conf = hadoop.newConfiguration();
      // How soon submit and kill look again for the state that they wait for; by default 200 ms.
      Configurations.offer(
          conf,
          YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS,
          "20",
          Configurations.CLIENT);
      YarnClient created = YarnClient.createYarnClient();
      created.init(conf);
      created.start();
      client = created;
    }
    return client;
  }

  @Override
  public void close() {
    connecting.run(() -> Optional.ofNullable(client).ifPresent(YarnClient::stop));
  }
}
