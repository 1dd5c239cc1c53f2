package io.howdah.azkaban.internal.local;

import io.howdah.azkaban.FlowOptions;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.azkaban.internal.model.RunProperties;
import io.howdah.internal.Problems;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One run's steps, and the properties that each job gets. */
final class Plan {
  final ProjectSpec project;
  final FlowSpec flow;
  final FlowOptions options;
  final LocalSettings settings;
  final Step top;
  final List<Step> steps;
  final Path directory;

  /** The directory is where the project is, or would be, unpacked. */
  Plan(
      ProjectSpec project,
      String flowName,
      FlowOptions options,
      LocalSettings settings,
      int number,
      Path directory) {
    this.project = project;
    this.flow = project.flow(flowName);
    this.options = options;
    this.settings = settings;
    this.directory = directory;
    top = Step.top(flow);
    steps = top.descendants().toList();
    top.handedDown =
        Layers.merge(
            RunProperties.ofFlow(
                project.name(),
                flowName,
                number,
                settings.cluster().user(),
                ZonedDateTime.now(settings.clock())),
            options.parameters());
  }

  /** A misspelt name would let a job run for real, so it is refused. */
  Problems problemsWithNames() {
    Problems problems = new Problems("Flow \"" + flow.name() + "\"");
    Set<String> paths = steps.stream().map(step -> step.path).collect(Collectors.toSet());
    options
        .disabled()
        .forEach(
            name ->
                problems.addIf(
                    !paths.contains(name), Names.missing("job to disable named", name, paths)));
    if (!settings.stubs().isEmpty()) {
      Set<String> jobs = new HashSet<>();
      project.specs().stream()
          .flatMap(each -> Step.top(each).descendants())
          .filter(step -> !step.isFlow())
          .forEach(step -> jobs.addAll(List.of(step.path, step.job.name())));
      settings
          .stubs()
          .keySet()
          .forEach(
              name ->
                  problems.addIf(
                      !jobs.contains(name), Names.missing("job to stub named", name, jobs)));
    }
    for (String type : settings.typeStubs().keySet()) {
      problems.addIf(
          type.equals(JobTypes.FLOW),
          "an embedded flow cannot be stubbed. Stub its jobs, or disable it.");
      if (!JobTypes.KNOWN.contains(type)
          && project.allJobs().noneMatch(job -> job.type().equals(type))) {
        problems.add(
            Names.missing(
                "type to stub named",
                type,
                project.allJobs().map(JobSpec::type).collect(Collectors.toSet())));
      }
    }
    return problems;
  }

  /** Whether the step, or a flow around it, was disabled. */
  boolean isDisabled(Step step) {
    return step.flow != null && (options.disabled().contains(step.path) || isDisabled(step.flow));
  }

  /** Fixes what an embedded flow hands down. */
  void enter(Step embedded) {
    embedded.handedDown = Layers.merge(embedded.inherited(), embedded.job.config());
  }

  /** All of a job's properties before they are resolved. A later layer wins. */
  Map<String, String> properties(Step step) {
    JobSpec job = step.job;
    Map<String, String> all =
        Layers.merge(project.defaults(flow, job.home()), step.inherited(), job.properties());
    all.put(JobTypes.TYPE, job.type());
    all.put("azkaban.job.id", job.name());
    all.put("azkaban.job.attempt", Integer.toString(step.attempts));
    all.put("azkaban.job.innodes", String.join(",", job.dependencies()));
    all.put(
        "azkaban.job.outnodes",
        step.followers.stream().map(next -> next.job.name()).collect(Collectors.joining(",")));
    if (!step.path.equals(job.name())) {
      all.put("azkaban.flow.nested.path", step.path);
    }
    all.putIfAbsent(RunProperties.WORKING_DIR, directory.resolve(job.home().folder()).toString());
    all.putIfAbsent(JobTypes.PROXY_USER, settings.cluster().user());
    return all;
  }
}
