package io.howdah.azkaban.internal.model;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.Shipment;
import io.howdah.azkaban.AzkabanProject;
import io.howdah.azkaban.Flow;
import io.howdah.azkaban.FlowFormat;
import io.howdah.azkaban.ProjectProblem;
import io.howdah.azkaban.internal.write.Libraries;
import io.howdah.azkaban.internal.write.ProjectWriter;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The one implementation of {@link AzkabanProject}. Whoever makes one has checked its parts. */
public record ProjectSpec(
    String name,
    List<FlowSpec> specs,
    Map<String, String> properties,
    SortedMap<String, Content> files,
    FlowFormat format,
    Packaging packaging,
    List<ProjectProblem> warnings)
    implements AzkabanProject {

  public ProjectSpec {
    specs = List.copyOf(specs);
    properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
  }

  /** Every job of every flow, embedded or not. A job may come more than once. */
  public Stream<JobSpec> allJobs() {
    return specs.stream().flatMap(FlowSpec::allJobs);
  }

  /** What a job gets where nothing else sets a key, in a run of the given top flow. */
  public Map<String, String> defaults(FlowSpec top, Home home) {
    return Layers.merge(home.shared(), properties, top.properties());
  }

  @Override
  public List<Flow> flows() {
    return Collections.unmodifiableList(specs);
  }

  @Override
  public FlowSpec flow(String name) {
    return Names.find("Project \"" + this.name + "\"", "flow", name, specs, FlowSpec::name);
  }

  @Override
  public Set<String> resources() {
    return files.keySet();
  }

  @Override
  public Optional<Shipment> shipment() {
    try (Libraries libraries = new Libraries(this, ClusterConfig.builder().build())) {
      return libraries.shipment();
    }
  }

  @Override
  public void write(Path zip, FlowFormat format) {
    ProjectWriter.write(this, format, ClusterConfig.builder().build(), zip);
  }

  @Override
  public String toString() {
    return name + specs.stream().map(FlowSpec::name).toList();
  }

  /** For a project that is about to run or to be uploaded, whose author may never ask. */
  public void logWarnings() {
    warnings.forEach(warning -> LoggerFactory.getLogger(AzkabanProject.class).warn("{}", warning));
  }
}
