package io.howdah.azkaban.internal.local;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.azkaban.FlowOptions;
import io.howdah.azkaban.LocalRun;
import io.howdah.azkaban.PlannedJob;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.internal.Digests;
import io.howdah.internal.Folders;
import io.howdah.internal.Problems;
import io.howdah.internal.pack.ReproducibleZip.Content;
import io.howdah.internal.run.Poller;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The runs of one {@code LocalFlows}, and the folder that they work in. Thread-safe. */
public final class Rehearsals implements AutoCloseable {
  private final LocalSettings settings;
  private final Path root;
  private final Poller poller;
  private final Map<List<String>, Rehearsal> runs = new HashMap<>();
  private boolean closed;

  public Rehearsals(LocalSettings settings) {
    this.settings = settings;
    poller = new Poller("flows", settings.cluster());
    root = Folders.temporary("flows");
  }

  public synchronized LocalRun submit(ProjectSpec project, String flow, FlowOptions options) {
    if (closed) {
      throw new HowdahException("This LocalFlows is closed. Open another.");
    }
    List<String> key =
        List.of(project.name(), flow, options.idempotencyKey().orElseGet(Digests::random));
    Rehearsal earlier = runs.get(key);
    if (earlier != null) {
      return earlier;
    }
    int number = runs.size() + 1;
    Path folder = root.resolve(Integer.toString(number));
    Plan plan = new Plan(project, flow, options, settings, number, folder.resolve("project"));
    Problems problems = plan.problemsWithNames();
    plan.steps.stream()
        .filter(step -> !plan.isDisabled(step) && settings.stubFor(step) == null)
        .collect(
            Collectors.groupingBy(
                step -> step.job.type(),
                TreeMap::new,
                Collectors.mapping(step -> step.path, Collectors.toList())))
        .forEach((type, jobs) -> Engines.check(type, jobs, settings.cluster(), problems));
    problems.throwIfAny();
    project.logWarnings();
    unpack(plan, folder);
    Rehearsal run = new Rehearsal(number, plan, new Attempts(plan, folder), poller);
    runs.put(key, run);
    run.scheduler().start();
    return run;
  }

  public List<PlannedJob> dryRun(ProjectSpec project, String flow, FlowOptions options) {
    return DryRun.of(
        new Plan(project, flow, options, settings, 1, root.resolve("dry").resolve("project")));
  }

  /** As on Azkaban, no file is executable. */
  private static void unpack(Plan plan, Path folder) {
    try {
      for (String home :
          plan.steps.stream().map(step -> step.job.home().folder()).distinct().toList()) {
        Files.createDirectories(plan.directory.resolve(home));
      }
      for (Map.Entry<String, Content> resource : plan.project.files().entrySet()) {
        Path file = plan.directory.resolve(resource.getKey());
        if (resource.getKey().endsWith("/")) {
          Files.createDirectories(file);
          continue;
        }
        Files.createDirectories(requireNonNull(file.getParent()));
        try (InputStream in = resource.getValue().open()) {
          Files.copy(in, file);
        }
      }
    } catch (IOException | InvalidPathException e) {
      Folders.delete(folder);
      throw new HowdahException(
          "Could not unpack project \"" + plan.project.name() + "\": " + e, e);
    }
  }

  @Override
  public void close() {
    List<Rehearsal> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(runs.values());
    }
    // An interrupted caller must still leave no process and no file behind.
    boolean interrupted = Thread.interrupted();
    try {
      poller.close();
      all.forEach(run -> run.scheduler().kill());
      all.forEach(run -> run.scheduler().awaitEnd(Processes.GRACE.multipliedBy(2)));
      all.forEach(Rehearsal::discard);
    } finally {
      Folders.delete(root);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
