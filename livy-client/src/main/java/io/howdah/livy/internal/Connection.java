package io.howdah.livy.internal;

import io.howdah.CheckReport;
import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.Run;
import io.howdah.RunStatus;
import io.howdah.Shipment;
import io.howdah.internal.Checks;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.Poller;
import io.howdah.internal.stage.Stage;
import io.howdah.livy.LivyRun;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One client's connections, poller and stages, which all its views share. Thread-safe. */
public final class Connection implements AutoCloseable {
  private final ClusterConfig config;
  private final Http http;
  private final Servers servers;
  private final Refresher refresher;
  private final Poller poller;
  private final Stages stages;

  /** The newest batch that this client has seen; see {@link Submission}. */
  private volatile @Nullable BatchId witness;

  private volatile boolean closed;

  public Connection(ClusterConfig given) {
    Keys.LIVY.require(given);
    this.http = new Http(given);
    this.config = withUser(given, http);
    this.servers = Servers.of(http, config);
    this.refresher = new Refresher(servers.livy());
    this.poller = new Poller("livy", config, refresher::beforeRound);
    this.stages = new Stages(http, config);
  }

  /** With a ticket cache, only the login tells who the user is. */
  private static ClusterConfig withUser(ClusterConfig given, Http http) {
    if (Keys.LIVY_PASSWORD.isSet(given) || Keys.LIVY_TOKEN.isSet(given)) {
      return given;
    }
    try {
      return http.kerberosUser().map(user -> given.toBuilder().user(user).build()).orElse(given);
    } catch (RuntimeException e) {
      http.close();
      throw e;
    }
  }

  public LivyRun submit(BatchSpec spec, @Nullable String actingFor) {
    if (closed) {
      throw new HowdahException("The client was closed, so nothing was submitted. Connect again.");
    }
    String proxyUser = proxyUser(spec, actingFor);
    BatchName name = BatchName.of(spec, config, proxyUser);
    Optional<BatchRun> earlier = spec.idempotencyKey().flatMap(key -> earlier(name, proxyUser));
    if (earlier.isPresent()) {
      return earlier.get();
    }
    if (witness == null) {
      // Also finds a wrong address before anything is uploaded or in doubt.
      servers.livy().page(0, 10).batches().stream()
          .filter(view -> view.name() != null)
          .forEach(view -> witness = BatchId.of(view));
    }
    Cargo cargo = new Cargo(spec, config, proxyUser);
    Optional<Stage> stage =
        cargo.needsStage() ? Optional.of(stages.of(proxyUser)) : Optional.empty();
    Map<FileField, List<String>> uris =
        stage
            .map(it -> cargo.stage(it, BatchId.unnumbered(name).toString()))
            .orElseGet(cargo::remoteOnly);
    BatchRequest request = new BatchRequest(spec, config, name, proxyUser, uris);
    BatchView view = new Submission(servers, name, request, Optional.ofNullable(witness)).run();
    witness = BatchId.of(view);
    BatchRun run = runningAs(proxyUser, view);
    stage.ifPresent(it -> it.sweepIfDue(holder -> !attach(holder).status().state().isFinal()));
    return run;
  }

  private static @Nullable String proxyUser(BatchSpec spec, @Nullable String actingFor) {
    String own = spec.text(Field.PROXY_USER).orElse(actingFor);
    Problems problems = BatchCheck.problemsOf(spec);
    problems.addIf(
        actingFor != null && !actingFor.equals(own),
        "its proxyUser is "
            + own
            + ", but it was submitted through as(\""
            + actingFor
            + "\"). Keep one.");
    problems.throwIfAny();
    return own;
  }

  /** By the token alone, since the first submit with a key may have had another name. */
  private Optional<BatchRun> earlier(BatchName name, @Nullable String proxyUser) {
    BatchId id = BatchId.unnumbered(name);
    return servers
        .livy()
        .find(id)
        .filter(view -> !view.looksLikeGhost())
        .map(view -> runningAs(proxyUser, view))
        .or(
            () ->
                servers
                    .yarn()
                    .flatMap(yarn -> yarn.find(id, null))
                    .map(
                        app ->
                            new BatchRun(
                                servers, poller, new BatchId(app.number(), name.token(), null))));
  }

  /** Livy ignores the proxy user when impersonation is off, and a gateway's doAs overrides it. */
  private BatchRun runningAs(@Nullable String proxyUser, BatchView view) {
    BatchRun run = new BatchRun(servers, poller, view);
    if (proxyUser == null || proxyUser.equals(view.proxyUser())) {
      return run;
    }
    String fate;
    try {
      run.cancel();
      fate = view.hasEnded() ? "It has ended." : "It was killed.";
    } catch (HowdahException e) {
      fate = "It could not be killed, and goes on as " + run.id() + ": " + e.getMessage();
    }
    throw new HowdahException(
        DiagnosisTable.message(
            "run batch \"" + view.givenName().orElse("") + "\" as " + proxyUser,
            Diagnosis.of(
                "Livy started it as "
                    + Objects.toString(view.proxyUser(), "its own user")
                    + ". "
                    + fate,
                "",
                view.proxyUser() == null
                    ? "have an admin set livy.impersonation.enabled=true in livy.conf, and add "
                        + config.user()
                        + " to livy.superusers."
                    : "a gateway adds its own doAs to the request. Log in to it as "
                        + proxyUser
                        + ", or call Livy directly.")));
  }

  public LivyRun attach(String id) {
    return new BatchRun(servers, poller, BatchId.parse(id));
  }

  public LivyRun attach(int number) {
    return (number < 0 ? Optional.<BatchView>empty() : servers.livy().get(number))
        .map(view -> new BatchRun(servers, poller, view))
        .orElseThrow(
            () ->
                new HowdahException(
                    "Livy holds no batch "
                        + number
                        + ". It drops a batch 10 minutes after its end; batches() lists those that it has."));
  }

  public List<LivyRun> list(BatchSelection selection) {
    List<LivyRun> runs = new ArrayList<>();
    for (BatchView view : servers.livy().all()) {
      if (selection.admits(view)) {
        BatchRun run = new BatchRun(servers, poller, view);
        if (selection.states().isEmpty() || selection.states().contains(run.stateBy(view))) {
          runs.add(run);
        }
      }
    }
    return Collections.unmodifiableList(runs);
  }

  public List<RunStatus> statuses(Collection<? extends LivyRun> runs) {
    refresher.prefetch(runs);
    return runs.stream().map(Run::status).toList();
  }

  public Shipment shipment(BatchSpec spec) {
    Problems problems = BatchCheck.problemsOf(spec);
    problems.addIf(
        spec.mainClass().isEmpty(), "it has no mainClass(...), so nothing is packaged for it.");
    problems.throwIfAny();
    try (Bundle bundle = SparkPackager.pack(spec, config)) {
      return bundle.shipment();
    }
  }

  public CheckReport check(@Nullable String proxyUser) {
    Checks checks = new Checks();
    LivyApi livy = servers.livy();
    checks.run(
        "Livy",
        () ->
            "version "
                + livy.version()
                + " at "
                + livy.endpoint().base()
                + ", with "
                + livy.page(0, 0).total()
                + " batches");
    checks.run("stage", () -> stages.check(proxyUser));
    servers.yarn().ifPresent(yarn -> checks.run("ResourceManager", yarn::describe));
    servers.master().ifPresent(master -> checks.run("Spark master", master::describe));
    return checks;
  }

  @Override
  public void close() {
    closed = true;
    // First, so that no polling thread stays in a read.
    http.close();
    poller.close();
  }
}
