package io.howdah.azkaban.internal.check;

import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;

/** Checks flows, whether they were read or written in Java. */
public final class ProjectCheck {
  private static final Pattern NO_FILE_NAME = Pattern.compile("(?s)|\\..*|.*[/\\\\\\p{Cntrl}].*");

  private final Map<String, String> properties;
  private final Findings findings;
  private final JobCheck jobs;
  private final Set<String> resources;

  public ProjectCheck(
      SortedMap<String, Content> resources, Map<String, String> properties, Findings findings) {
    this.properties = properties;
    this.findings = findings;
    this.resources = resources.keySet();
    this.jobs = new JobCheck(new ResourceCheck(resources, findings), findings);
  }

  /** Whether a file of this name stays in its folder and is not hidden from Azkaban's loader. */
  public static boolean isFileName(String name) {
    return !NO_FILE_NAME.matcher(name).matches();
  }

  /** Checks the flows of a project, which was written at the given place. */
  public void flows(List<FlowSpec> flows, Origin project) {
    if (flows.isEmpty() && !findings.hasErrors()) {
      findings.error(project, "the project has no flow, so Azkaban would have nothing to run.");
    }
    structure("the project", properties, project);
    folders(project);
    Map<String, FlowSpec> byName = new HashMap<>();
    for (FlowSpec flow : flows) {
      String title = "flow \"" + flow.name() + "\"";
      FlowSpec first = byName.putIfAbsent(flow.name(), flow);
      if (first != null) {
        findings.error(
            flow.origin(), "%s is also in %s. Rename one.".formatted(title, first.origin().file()));
      }
      if (!isFileName(flow.name()) || flow.name().contains(":")) {
        findings.error(
            flow.origin(),
            title
                + " needs a name that is not empty, does not start with a dot, and has no slash or"
                + " colon.");
      }
      if (withinLimits(flow)) {
        flow(flow, Layers.merge(properties, flow.properties()));
      }
    }
  }

  /** Checks all jobs of a 1.0 project at once, since they are one graph, however many flows. */
  public void jobFiles(List<JobSpec> all) {
    new GraphCheck(all, findings).run();
    // A job may be embedded in many places, so a key counts as set if any of them sets it.
    Map<String, String> embedding = new HashMap<>();
    all.stream()
        .filter(job -> job.type().equals(JobTypes.FLOW))
        .forEach(job -> job.properties().keySet().forEach(key -> embedding.put(key, "")));
    all.forEach(job -> jobs.check(job, Map.of(), embedding.keySet()));
  }

  /** Reports a flow that is too large to be written or run. */
  public boolean withinLimits(FlowSpec flow) {
    if (flow.isPastLimits()) {
      findings.error(flow.origin(), pastLimits(flow.name()));
    }
    return !flow.isPastLimits();
  }

  public static String pastLimits(String flow) {
    return "flow \"%s\" is past the limit of %s jobs, or of %s flows inside one another. Split it."
        .formatted(flow, FlowSpec.MAX_JOBS, FlowSpec.MAX_DEPTH);
  }

  private void flow(FlowSpec flow, Map<String, String> inherited) {
    if (flow.specs().isEmpty()) {
      findings.error(flow.origin(), "flow \"" + flow.name() + "\" has no jobs. Add one.");
    }
    structure("flow \"" + flow.name() + "\"", flow.properties(), flow.origin());
    new GraphCheck(flow.specs(), findings).run();
    for (JobSpec job : flow.specs()) {
      structure(job.title(), job.properties(), job.origin());
      jobs.check(job, inherited, Set.of());
      FlowSpec inner = job.inner();
      if (inner != null) {
        flow(inner, Layers.merge(inherited, job.config()));
      } else if (job.type().equals(JobTypes.FLOW)) {
        findings.error(
            job.origin(),
            job.title() + " is a flow with no jobs. Give it nodes, or make it with FlowJob.flow.");
      }
    }
  }

  private void structure(String title, Map<String, String> own, Origin origin) {
    for (String key : JobTypes.STRUCTURE) {
      if (own.containsKey(key)) {
        findings.error(
            origin.at(key),
            ("%s has the property \"%s\", which shapes a flow only in a .job file. Use the job's"
                    + " type, dependsOn and condition, which in Java are of, after and when.")
                .formatted(title, key));
      }
    }
  }

  private void folders(Origin project) {
    for (String path : resources) {
      for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
        if (resources.contains(path.substring(0, slash))) {
          findings.error(
              project, path.substring(0, slash) + " is both a file and a folder. Rename one.");
        }
      }
    }
  }
}
