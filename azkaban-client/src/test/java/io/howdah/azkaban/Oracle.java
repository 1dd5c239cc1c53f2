package io.howdah.azkaban;

import azkaban.flow.Edge;
import azkaban.project.DirectoryFlowLoader;
import azkaban.project.FlowLoader;
import azkaban.project.FlowLoaderFactory;
import azkaban.project.NodeBean;
import azkaban.project.NodeBeanLoader;
import azkaban.project.Project;
import azkaban.utils.Props;
import io.howdah.internal.pack.Classpath;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Azkaban's own loader, in a class loader where it finds the SnakeYAML that it is shipped with. */
public final class Oracle implements Function<File, Map<String, List<Object>>> {
  private static final Function<File, Map<String, List<Object>>> ISOLATED = isolated();

  /**
   * For each {@code flow:job} path, the job's type, dependencies, condition, and all the properties
   * that it gets from the project.
   *
   * @throws RuntimeException if the loader refuses the folder
   */
  static Map<String, List<Object>> load(Path folder) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(ISOLATED.getClass().getClassLoader());
    try {
      return ISOLATED.apply(folder.toFile());
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** The same description, of Howdah's model. */
  static Map<String, List<Object>> describe(AzkabanProject project) {
    Map<String, List<Object>> jobs = new TreeMap<>();
    project
        .flows()
        .forEach(
            flow ->
                Model.add(flow, flow.name(), merge(project.properties(), flow.properties()), jobs));
    return jobs;
  }

  private static final class Model {
    static void add(
        Flow flow, String path, Map<String, String> inherited, Map<String, List<Object>> jobs) {
      for (FlowJob job : flow.jobs()) {
        Map<String, String> all =
            merge(
                merge(inherited, job.embeddedFlow().map(Flow::properties).orElse(Map.of())),
                job.properties());
        jobs.put(
            path + ":" + job.name(),
            row(
                job.type(),
                job.dependencies(),
                job.condition().orElse(null),
                merge(job.sharedProperties(), all)));
        job.embeddedFlow().ifPresent(inner -> add(inner, path + ":" + job.name(), all, jobs));
      }
    }
  }

  @Override
  public Map<String, List<Object>> apply(File folder) {
    FlowLoader loader = new FlowLoaderFactory(new Props()).createFlowLoader(folder);
    loader.loadProjectFlow(new Project(1, "oracle"), folder);
    if (!loader.getErrors().isEmpty()) {
      throw new IllegalArgumentException(loader.getErrors().toString());
    }
    Map<String, List<Object>> jobs = new TreeMap<>();
    for (azkaban.flow.Flow flow : loader.getFlowMap().values()) {
      if (loader instanceof DirectoryFlowLoader files) {
        add(files, flow, flow.getId(), Map.of(), jobs);
      } else if (!flow.isEmbeddedFlow()) {
        try {
          NodeBean top = new NodeBeanLoader().load(new File(folder, flow.getId() + ".flow"));
          add(top, flow.getId(), top.getProps().getFlattened(), jobs);
        } catch (Exception e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return jobs;
  }

  private static void add(
      DirectoryFlowLoader loader,
      azkaban.flow.Flow flow,
      String path,
      Map<String, String> inherited,
      Map<String, List<Object>> jobs) {
    for (azkaban.flow.Node node : flow.getNodes()) {
      Props props = loader.getJobPropsMap().get(node.getId());
      Map<String, String> all = merge(inherited, azkaban.utils.PropsUtils.toStringMap(props, true));
      Set<Edge> edges = Objects.requireNonNullElse(flow.getInEdges(node.getId()), Set.of());
      Map<String, String> shared =
          props.getParent() == null ? Map.of() : props.getParent().getFlattened();
      jobs.put(
          path + ":" + node.getId(),
          row(
              node.getType(),
              edges.stream().map(Edge::getSourceId).toList(),
              null,
              merge(shared, all)));
      if (node.getEmbeddedFlowId() != null) {
        add(
            loader,
            loader.getFlowMap().get(node.getEmbeddedFlowId()),
            path + ":" + node.getId(),
            all,
            jobs);
      }
    }
  }

  private static void add(
      NodeBean flow, String path, Map<String, String> inherited, Map<String, List<Object>> jobs) {
    for (NodeBean node : flow.getNodes()) {
      Map<String, String> all = merge(inherited, node.getProps().getFlattened());
      jobs.put(
          path + ":" + node.getName(),
          row(
              node.getType(),
              Objects.requireNonNullElse(node.getDependsOn(), List.of()),
              node.getCondition(),
              all));
      if (node.getType().equals("flow")) {
        add(node, path + ":" + node.getName(), all, jobs);
      }
    }
  }

  private static List<Object> row(
      String type, List<String> dependencies, String condition, Map<String, String> properties) {
    properties.keySet().removeAll(Set.of("type", "dependencies", "root.node", "flow.name"));
    // The job that embeds a flow hands its properties down, and they are compared there.
    return List.of(
        type,
        new TreeSet<>(dependencies),
        Optional.ofNullable(condition),
        type.equals("flow") ? Map.of() : properties);
  }

  private static Map<String, String> merge(Map<String, String> under, Map<String, String> over) {
    Map<String, String> all = new TreeMap<>(under);
    all.putAll(over);
    return all;
  }

  @SuppressWarnings("unchecked")
  private static Function<File, Map<String, List<Object>>> isolated() {
    if (Oracle.class.getClassLoader() != ClassLoader.getSystemClassLoader()) {
      return null;
    }
    try {
      List<URL> urls =
          new ArrayList<>(
              List.of(
                  Path.of("target", "oracle", "snakeyaml-1.18.jar").toRealPath().toUri().toURL()));
      for (Path entry : Classpath.of(Oracle.class.getClassLoader())) {
        urls.add(entry.toUri().toURL());
      }
      ClassLoader loader =
          new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      return (Function<File, Map<String, List<Object>>>)
          loader.loadClass(Oracle.class.getName()).getConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Run mvn test-compile, which fetches the oracle's SnakeYAML", e);
    }
  }
}
