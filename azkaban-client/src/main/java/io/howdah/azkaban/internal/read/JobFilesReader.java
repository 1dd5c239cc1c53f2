package io.howdah.azkaban.internal.read;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.check.ProjectCheck;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Graph;
import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.Spelling;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.UnaryOperator;

/** Reads Flow 1.0, in which a flow is a job that no other waits for, and all that it waits for. */
final class JobFilesReader {
  private final String wrapper;
  private final SortedMap<String, Content> resources;
  private final Findings findings;
  private final Map<String, List<String>> sharedFiles = new HashMap<>();
  private final Map<String, Map<String, String>> sharedByFolder = new HashMap<>();
  private final Map<String, Home> homes = new HashMap<>();
  private final Set<String> ends = new LinkedHashSet<>();
  private final Map<String, FlowSpec> flows = new HashMap<>();
  private final List<String> embedding = new ArrayList<>();

  /** The paths of the jobs start with the wrapper, and those of the resources do not. */
  JobFilesReader(String wrapper, SortedMap<String, Content> resources, Findings findings) {
    this.wrapper = wrapper;
    this.resources = resources;
    this.findings = findings;
    resources.keySet().stream()
        .filter(path -> Definitions.is(Definitions.PROPERTIES, path))
        .forEach(
            path ->
                sharedFiles
                    .computeIfAbsent(Home.folderOf(path), folder -> new ArrayList<>())
                    .add(path));
  }

  List<FlowSpec> read(SortedMap<String, Content> files, ProjectCheck check) {
    List<JobSpec> jobs = new ArrayList<>(files.size());
    Set<String> roots = new HashSet<>();
    files.forEach((path, content) -> jobs.add(job(path, content, roots)));
    check.jobFiles(jobs);
    sharedFiles.forEach(
        (folder, paths) -> {
          if (!sharedByFolder.containsKey(folder)) {
            paths.forEach(this::checkUnshared);
          }
        });

    Set<String> awaited = new HashSet<>(2 * jobs.size());
    jobs.forEach(job -> awaited.addAll(job.dependencies()));
    jobs.stream()
        .map(JobSpec::name)
        .filter(name -> roots.contains(name) || !awaited.contains(name))
        .forEach(ends::add);
    Graph graph = new Graph(jobs);
    List<FlowSpec> all = ends.stream().map(end -> flow(end, graph)).toList();
    all.forEach(check::withinLimits);
    return all;
  }

  private JobSpec job(String path, Content content, Set<String> roots) {
    PropertiesFile file = new PropertiesFile(path, content, findings);
    String name = Definitions.nameOf(path);
    String folder = Home.folderOf(path).substring(wrapper.length());
    Map<String, String> own = file.values();
    Map<String, String> shared = shared(folder);
    UnaryOperator<String> take =
        key -> Objects.requireNonNullElse(own.remove(key), shared.getOrDefault(key, "")).strip();
    String type = take.apply(JobTypes.TYPE);
    List<String> dependencies = new ArrayList<>();
    for (String dependency : take.apply(JobTypes.DEPENDENCIES).split(",")) {
      if (!dependency.isBlank()) {
        dependencies.add(dependency.trim());
      }
    }
    Optional<String> condition =
        Optional.of(take.apply(JobTypes.CONDITION)).filter(text -> !text.isEmpty());
    if (Boolean.parseBoolean(take.apply(JobTypes.ROOT_NODE))) {
      roots.add(name);
    }
    if (dependencies.isEmpty()) {
      misspeltDependencies(file);
    }
    return new JobSpec(
        name,
        file.isWhole() ? type : JobTypes.NOOP,
        own,
        dependencies,
        condition,
        null,
        null,
        homes.computeIfAbsent(folder, this::home),
        file.origin());
  }

  private void misspeltDependencies(PropertiesFile file) {
    for (String key : file.values().keySet()) {
      if (key.regionMatches(true, 0, "dep", 0, 3)
          && Spelling.nearest(key, List.of(JobTypes.DEPENDENCIES, "dependsOn"), 3).isPresent()) {
        findings.warn(
            file.origin().at(key),
            "\""
                + key
                + "\" is only a property, and makes the job wait for nothing. Did you mean"
                + " \"dependencies\"?");
      }
    }
  }

  /** Azkaban parses even the files that no job gets, and refuses the project for a bad escape. */
  private void checkUnshared(String path) {
    try (InputStream in = requireNonNull(resources.get(path)).open()) {
      new Properties().load(in);
    } catch (IOException | IllegalArgumentException e) {
      findings.error(
          Origin.of(wrapper + path, 0),
          "Azkaban reads every .properties file, and fails on this one: " + e.getMessage());
    }
  }

  private Home home(String folder) {
    Map<String, String> shared = new LinkedHashMap<>(shared(folder));
    shared.keySet().removeAll(JobTypes.STRUCTURE);
    return new Home(folder, Collections.unmodifiableMap(shared));
  }

  /** A folder's files are laid over those above it, in alphabetical order. */
  private Map<String, String> shared(String folder) {
    Map<String, String> shared = sharedByFolder.get(folder);
    if (shared == null) {
      shared = new LinkedHashMap<>(folder.isEmpty() ? Map.of() : shared(Home.above(folder)));
      for (String path : sharedFiles.getOrDefault(folder, List.of())) {
        shared.putAll(
            new PropertiesFile(wrapper + path, requireNonNull(resources.get(path)), findings)
                .values());
      }
      sharedByFolder.put(folder, shared);
    }
    return shared;
  }

  private FlowSpec flow(String name, Graph graph) {
    FlowSpec flow = flows.get(name);
    if (flow == null) {
      JobSpec end = requireNonNull(graph.job(name));
      embedding.add(name);
      List<JobSpec> jobs = new ArrayList<>(graph.upTo(end));
      jobs.replaceAll(job -> job.type().equals(JobTypes.FLOW) ? embed(job, graph) : job);
      embedding.remove(embedding.size() - 1);
      flow = new FlowSpec(name, jobs, Map.of(), Map.of(), end.origin());
      flows.put(name, flow);
    }
    return flow;
  }

  private JobSpec embed(JobSpec job, Graph graph) {
    String name =
        job.properties()
            .getOrDefault(JobTypes.FLOW_NAME, job.home().shared().get(JobTypes.FLOW_NAME));
    String problem;
    if (name == null) {
      problem = "has no \"flow.name\". Name the last job of the flow to embed.";
    } else if (!ends.contains(name)) {
      problem =
          "embeds the flow \"%s\", which does not exist. %s"
              .formatted(
                  name,
                  graph.job(name) == null
                      ? Names.hint(name, ends)
                      : "That job is no flow, since another waits for it. Give it root.node=true.");
    } else if (embedding.contains(name)) {
      problem =
          "embeds a flow in itself: %s -> %s. Break the cycle."
              .formatted(
                  String.join(" -> ", embedding.subList(embedding.indexOf(name), embedding.size())),
                  name);
    } else if (embedding.size() > FlowSpec.MAX_DEPTH) {
      problem = "is too deep: " + ProjectCheck.pastLimits(embedding.get(0));
    } else {
      return job.embedding(flow(name, graph));
    }
    findings.error(job.origin().at(JobTypes.FLOW_NAME), job.title() + " " + problem);
    return job;
  }
}
