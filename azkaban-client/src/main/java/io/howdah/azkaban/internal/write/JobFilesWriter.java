package io.howdah.azkaban.internal.write;

import io.howdah.azkaban.internal.check.ProjectCheck;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.azkaban.internal.read.Definitions;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes Flow 1.0, in which all jobs have one namespace and a flow is named after its last job. */
final class JobFilesWriter {
  private final ProjectSpec project;
  private final ZipContent zip;
  private final Map<String, Placed> jobs = new LinkedHashMap<>();
  private final Map<String, FlowSpec> flows = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** A job, with the first top flow that has it and the shared properties that it must get. */
  record Placed(JobSpec job, String flow, Map<String, String> shared) {}

  JobFilesWriter(ProjectSpec project, ZipContent zip) {
    this.project = project;
    this.zip = zip;
  }

  List<FlowSpec> write() {
    project.allJobs().forEach(job -> taken.add(job.name()));
    project.specs().forEach(flow -> taken.add(flow.name()));
    for (FlowSpec flow : project.specs()) {
      if (!flow.trigger().isEmpty()) {
        refuse(flow.origin(), "flow \"" + flow.name() + "\" has a trigger.");
      }
      Map<Home, Map<String, String>> shared = new HashMap<>();
      add(
          flow,
          flow.name(),
          job ->
              new Placed(
                  job,
                  flow.name(),
                  shared.computeIfAbsent(job.home(), home -> project.defaults(flow, home))));
    }
    Set<String> awaited = new HashSet<>();
    jobs.values().forEach(placed -> awaited.addAll(placed.job().dependencies()));
    SharedFiles sharedFiles = new SharedFiles(zip, jobs.values());
    for (Placed placed : jobs.values()) {
      JobSpec job = placed.job();
      String folder = sharedFiles.folderOf(placed);
      Map<String, String> structure = new LinkedHashMap<>();
      structure.put(JobTypes.DEPENDENCIES, String.join(",", job.dependencies()));
      structure.put(JobTypes.CONDITION, job.condition().orElse(""));
      structure.put(
          JobTypes.ROOT_NODE,
          flows.containsKey(job.name()) && awaited.contains(job.name()) ? "true" : "");
      // An empty value is written only to override a shared one.
      structure
          .entrySet()
          .removeIf(
              entry -> entry.getValue().isEmpty() && !sharedFiles.sets(folder, entry.getKey()));
      Map<String, String> all =
          Layers.merge(
              Map.of(JobTypes.TYPE, job.type()),
              structure,
              Libraries.config(job, folder, placed.shared()));
      zip.add(
          folder + job.name() + Definitions.JOB, Content.of(PropertiesText.of(all)), job.origin());
    }
    return List.copyOf(flows.values());
  }

  /** Adds the flow's jobs, and a last noop job if that is needed to give the flow this name. */
  private FlowSpec add(FlowSpec flow, String name, Function<JobSpec, Placed> place) {
    List<JobSpec> all = new ArrayList<>();
    flow.specs().forEach(job -> all.add(withInner(job, place)));
    List<JobSpec> ends = flow.ends();
    if (ends.size() > 1 || !ends.get(0).name().equals(name)) {
      if (flow.specs().stream().anyMatch(job -> job.name().equals(name))) {
        refuse(
            flow.origin(),
            "flow \"" + name + "\" has a job of its own name that is not its only last job.");
      } else {
        all.add(
            new JobSpec(
                name,
                JobTypes.NOOP,
                Map.of(),
                ends.stream().map(JobSpec::name).toList(),
                Optional.empty(),
                null,
                null,
                ends.get(0).home(),
                flow.origin()));
      }
    }
    all.forEach(job -> add(place.apply(job)));
    FlowSpec written = new FlowSpec(name, all, Map.of(), Map.of(), flow.origin());
    flows.put(name, written);
    return written;
  }

  /**
   * An embedded flow with one last job is named after it, since a noop would swallow its outputs.
   */
  private JobSpec withInner(JobSpec job, Function<JobSpec, Placed> place) {
    FlowSpec inner = job.inner();
    if (inner == null) {
      return job;
    }
    List<JobSpec> ends = inner.ends();
    String name = ends.size() == 1 ? ends.get(0).name() : inner.name();
    while (ends.size() > 1 && taken.contains(name) && !project.specs().contains(inner)) {
      name += "_end";
    }
    return job.properties(Layers.merge(job.config(), Map.of(JobTypes.FLOW_NAME, name)))
        .embedding(add(inner, name, place));
  }

  private void add(Placed placed) {
    JobSpec job = placed.job();
    Placed other = jobs.putIfAbsent(job.name(), placed);
    if (other == null) {
      if (!ProjectCheck.isFileName(job.name())
          || job.name().contains(",")
          || !job.name().equals(job.name().trim())) {
        refuse(
            job.origin(),
            job.title() + " has a name that cannot be a file's name and an item of a list.");
      }
      if (job.condition().isPresent() && !job.origin().isJobFile()) {
        refuse(job.origin(), job.title() + " has a condition, which older servers would ignore.");
      }
    } else if (!other.job().equals(job) || !other.shared().equals(placed.shared())) {
      refuse(
          job.origin(),
          "%s differs between flow \"%s\" and flow \"%s\", in itself or in what it shares, and a name stands for one job."
              .formatted(job.title(), other.flow(), placed.flow()));
    }
  }

  private void refuse(Origin where, String problem) {
    zip.findings()
        .error(where, "Flow 1.0 cannot say this: " + problem + " Change that, or write Flow 2.0.");
  }
}
