package io.howdah.azkaban;

import static java.util.Objects.requireNonNull;

import io.howdah.InvalidInputException;
import io.howdah.Packaging;
import io.howdah.Shipment;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.check.ProjectCheck;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.azkaban.internal.read.ProjectFiles;
import io.howdah.azkaban.internal.read.ProjectReader;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Flows and the files that they need. Immutable, and free of errors: it is checked when made. */
public interface AzkabanProject {
  /**
   * A project of these flows.
   *
   * @throws InvalidProjectException with every problem
   */
  static AzkabanProject of(String name, Flow... flows) {
    Builder builder = builder(name);
    List.of(flows).forEach(builder::flow);
    return builder.build();
  }

  static Builder builder(String name) {
    return new Builder(name);
  }

  /**
   * Reads a folder or a zip, in either format. The project is named after it. A folder's resources
   * are read when they are needed.
   *
   * @throws InvalidProjectException with every problem
   */
  static AzkabanProject read(Path folderOrZip) {
    return ProjectReader.read(folderOrZip);
  }

  String name();

  List<Flow> flows();

  /**
   * The flow of this name.
   *
   * @throws InvalidInputException if there is none
   */
  Flow flow(String name);

  /** What all flows share. A flow's own properties win. */
  Map<String, String> properties();

  /** The paths of the files that are neither jobs nor flows, and of empty folders, sorted. */
  Set<String> resources();

  /** The format that was read or chosen; otherwise {@link FlowFormat#V2}. */
  FlowFormat format();

  /** What Azkaban would accept, but may fail on when a flow runs. */
  List<ProjectProblem> warnings();

  /** What is packaged for the jobs that were given as a class; empty if there is no such job. */
  Optional<Shipment> shipment();

  /** Writes a zip in the project's format. */
  default void write(Path zip) {
    write(zip, format());
  }

  /**
   * Writes a zip, whose bytes depend only on the project. A file that is there is replaced once the
   * new one is whole.
   *
   * @throws InvalidProjectException if the format has no way to say something in the project
   */
  void write(Path zip, FlowFormat format);

  default Builder toBuilder() {
    return new Builder((ProjectSpec) this);
  }

  /** Builds an {@link AzkabanProject}. Not thread-safe. */
  final class Builder {
    private final List<FlowSpec> flows = new ArrayList<>();
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final SortedMap<String, Content> resources = new TreeMap<>();
    private final Findings findings = new Findings();
    private String name;
    private FlowFormat format = FlowFormat.V2;
    private Packaging packaging = Packaging.defaults();

    private Builder(String name) {
      this.name = requireNonNull(name, "name");
    }

    private Builder(ProjectSpec project) {
      name = project.name();
      format = project.format();
      packaging = project.packaging();
      flows.addAll(project.specs());
      properties.putAll(project.properties());
      resources.putAll(project.files());
    }

    public Builder name(String name) {
      this.name = requireNonNull(name, "name");
      return this;
    }

    public Builder flow(Flow flow) {
      flows.add((FlowSpec) requireNonNull(flow, "flow"));
      return this;
    }

    /** Shares a property among all flows. */
    public Builder property(String key, Object value) {
      properties.put(requireNonNull(key, "key"), requireNonNull(value, key).toString());
      return this;
    }

    /** Adds a file, or all files of a folder, under a path in the project such as {@code res}. */
    public Builder resource(String path, Path fileOrFolder) {
      new ProjectFiles(findings, resources).addLocal(path, fileOrFolder, Origin.ofCaller());
      return this;
    }

    /** Adds a file with this text, in UTF-8. */
    public Builder resource(String path, String text) {
      new ProjectFiles(findings, resources)
          .add(path, Content.of(requireNonNull(text, "text")), Origin.ofCaller());
      return this;
    }

    /** The format for {@link AzkabanProject#write(Path)} and for uploads. */
    public Builder format(FlowFormat format) {
      this.format = requireNonNull(format, "format");
      return this;
    }

    /** Changes what is packaged for the jobs that were given as a class. */
    public Builder packaging(Packaging packaging) {
      this.packaging = requireNonNull(packaging, "packaging");
      return this;
    }

    /**
     * Checks and builds the project.
     *
     * @throws InvalidProjectException with every problem
     */
    public AzkabanProject build() {
      Findings found = findings.copy();
      new ProjectCheck(resources, properties, found).flows(flows, Origin.ofCaller());
      return new ProjectSpec(
          name, flows, properties, resources, format, packaging, found.warningsOrThrow(name));
    }
  }
}
