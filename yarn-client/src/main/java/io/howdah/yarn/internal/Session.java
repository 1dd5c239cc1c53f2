package io.howdah.yarn.internal;

import io.howdah.ClusterConfig;
import io.howdah.Shipment;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.internal.Digests;
import io.howdah.internal.Problems;
import io.howdah.internal.http.Http;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.pack.Classpath;
import io.howdah.internal.run.Poller;
import io.howdah.internal.versions.VersionCheck;
import io.howdah.yarn.YarnRun;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** What one user of one {@code Yarn} client holds open. Thread-safe. */
public final class Session implements AutoCloseable {
  private final Hadoop hadoop;
  private final Poller poller;
  private final Http http;
  private final Map<String, Session> views = new ConcurrentHashMap<>();
  private final String id = Digests.random();

  final ResourceManagerLink resourceManager;
  final JobReports reports;
  final Shipper shipper;
  final OutputSwaps swaps;
  final Claims claims;
  final LocalJobs localJobs;

  private Session(Hadoop hadoop, Poller poller, Http http) {
    this.hadoop = hadoop;
    this.poller = poller;
    this.http = http;
    resourceManager = new ResourceManagerLink(hadoop);
    reports = new JobReports(hadoop);
    shipper = new Shipper(hadoop);
    swaps = new OutputSwaps(hadoop);
    claims = new Claims(this);
    localJobs = new LocalJobs(this);
    RunnerProvider.register(id, this);
  }

  public static Session open(ClusterConfig config) {
    VersionCheck.ofClasspath().oneHadoop().require();
    Configuration conf = Configurations.from(config);
    Problems problems = new Problems("The config");
    Configurations.requireFileSystem(config, conf, problems);
    Configurations.requireYarn(config, conf, problems);
    problems.throwIfAny();
    Hadoop hadoop = Hadoop.connect(config, conf);
    try {
      Http http = new Http(config);
      return new Session(hadoop, new Poller("yarn", config), http);
    } catch (RuntimeException e) {
      hadoop.close();
      throw e;
    }
  }

  public Session as(String user) {
    Hadoop theirs = hadoop.as(user);
    return views.computeIfAbsent(theirs.config().user(), name -> new Session(theirs, poller, http));
  }

  public Hadoop hadoop() {
    return hadoop;
  }

  Poller poller() {
    return poller;
  }

  Http http() {
    return http;
  }

  boolean isLocal() {
    return hadoop.config().localDirectory().isPresent();
  }

  /** A configuration whose jobs go through {@link ShippingRunner}. */
  public Configuration newConfiguration() {
    Configuration conf = hadoop.newConfiguration();
    conf.setClassLoader(Classpath.callersLoader());
    if (!isLocal()) {
      RunnerProvider.route(conf, id);
    }
    Configurations.offer(
        conf, Job.COMPLETION_POLL_INTERVAL_KEY, isLocal() ? "20" : "200", Configurations.CLIENT);
    Configurations.offer(
        conf,
        Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY,
        isLocal() ? "20" : "200",
        Configurations.CLIENT);
    // Hadoop warns of every job that did not come through its command line.
    conf.set(Job.USED_GENERIC_PARSER, "true", Configurations.CLIENT);
    return conf;
  }

  public YarnRun submit(JobSpec spec) {
    return hadoop.call("submit " + spec.label(), () -> new Submission(this, spec).start());
  }

  public Shipment shipment(JobSpec spec) {
    return hadoop.call(
        "package " + spec.label(),
        () -> {
          try (Bundle bundle =
              shipper.pack(
                  spec.toJob(newConfiguration(), hadoop).getConfiguration(), spec.packaging())) {
            return bundle.shipment();
          }
        });
  }

  public YarnRun attach(String id) {
    return isLocal() ? localJobs.attach(id) : new RemoteRun(this, RunId.parse(id), List.of());
  }

  boolean isRemembered(RunId run) {
    return resourceManager.report(run.application()).isPresent()
        || reports.remembered(run.job()).isPresent();
  }

  void sweepIfDue() {
    shipper
        .stage()
        .sweepIfDue(
            holder -> resourceManager.mayBeRunning(RunId.parse(holder).application()),
            expired -> {
              swaps.forgetPublished(expired);
              claims.forget(expired);
            });
  }

  @Override
  public void close() {
    poller.close();
    http.close();
    release();
    hadoop.close();
  }

  private void release() {
    views.values().forEach(Session::release);
    RunnerProvider.unregister(id);
    localJobs.close();
    resourceManager.close();
    reports.close();
  }
}
