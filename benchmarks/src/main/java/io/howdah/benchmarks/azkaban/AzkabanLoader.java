package io.howdah.benchmarks.azkaban;

import io.howdah.benchmarks.PeerJars;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Azkaban 3.58's loader, with the libraries that it is shipped with, in a class loader of its own.
 */
final class AzkabanLoader implements AutoCloseable {
  private static final List<String> JARS =
      List.of(
          "com.linkedin.azkaban:azkaban-common:3.58.0",
          "com.linkedin.azkaban:az-core:3.58.0",
          "com.linkedin.azkaban:azkaban-spi:3.50.3",
          "org.yaml:snakeyaml:1.18",
          "commons-lang:commons-lang:2.6",
          "commons-io:commons-io:2.16.1",
          "org.apache.commons:commons-jexl:2.1.1",
          "com.google.guava:guava:33.4.8-jre",
          "org.quartz-scheduler:quartz:2.2.1",
          "joda-time:joda-time:2.0",
          "ch.qos.reload4j:reload4j:1.2.22",
          "org.slf4j:slf4j-api:2.0.20",
          "org.slf4j:slf4j-nop:2.0.20");

  private final URLClassLoader jars;

  AzkabanLoader() throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path jar : PeerJars.resolve(JARS, List.of("*:*"))) {
      urls.add(jar.toUri().toURL());
    }
    jars = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    // The server logs a line for each job. The peer is spared that.
    Class<?> level = jars.loadClass("org.apache.log4j.Level");
    Object root = jars.loadClass("org.apache.log4j.Logger").getMethod("getRootLogger").invoke(null);
    root.getClass().getMethod("setLevel", level).invoke(root, level.getField("OFF").get(null));
  }

  /** Reads and checks a folder, and returns the number of jobs in each flow. */
  Map<String, Integer> load(Path folder) throws ReflectiveOperationException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(jars);
    try {
      Class<?> props = jars.loadClass("azkaban.utils.Props");
      Object factory =
          jars.loadClass("azkaban.project.FlowLoaderFactory")
              .getConstructor(props)
              .newInstance(props.getConstructor().newInstance());
      Object loader = call(factory, "createFlowLoader", folder.toFile());
      Object project =
          jars.loadClass("azkaban.project.Project")
              .getConstructor(int.class, String.class)
              .newInstance(1, "p");
      call(loader, "loadProjectFlow", project, folder.toFile());
      if (!((Set<?>) call(loader, "getErrors")).isEmpty()) {
        throw new IllegalStateException(
            "Azkaban refuses " + folder + ": " + call(loader, "getErrors"));
      }
      Map<String, Integer> sizes = new HashMap<>();
      for (Map.Entry<?, ?> flow : ((Map<?, ?>) call(loader, "getFlowMap")).entrySet()) {
        sizes.put(
            flow.getKey().toString(), ((Collection<?>) call(flow.getValue(), "getNodes")).size());
      }
      return sizes;
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Object call(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    Class<?>[] types = Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new);
    return target.getClass().getMethod(name, types).invoke(target, arguments);
  }

  @Override
  public void close() throws IOException {
    jars.close();
  }
}
