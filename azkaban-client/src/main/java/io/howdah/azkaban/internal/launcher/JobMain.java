package io.howdah.azkaban.internal.launcher;

import com.alibaba.fastjson2.JSON;
import com.google.common.collect.Maps;
import io.howdah.HowdahException;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.internal.run.StackTraces;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The main class of a java or hadoopJava job's JVM. It treats the job's class as Azkaban's plug-ins
 * do, and knows Azkaban's own classes only by name, since they come with the job.
 */
public final class JobMain {
  private static final List<String> PROPS =
      List.of("azkaban.utils.Props", "azkaban.common.utils.Props");

  private final String name = System.getenv("JOB_NAME");
  private final Properties properties = new Properties();
  private volatile boolean finished;

  private JobMain() {}

  /** Takes the path of the {@link ClusterFile}. */
  public static void main(String[] args) throws Throwable {
    JobMain main = new JobMain();
    try (InputStream in = Files.newInputStream(Path.of(System.getenv("JOB_PROP_FILE")))) {
      main.properties.load(in);
    }
    Class<?> type =
        Class.forName(
            main.properties.getProperty(JobTypes.JOB_CLASS),
            false,
            ClassLoader.getSystemClassLoader());
    try {
      if (main.isHadoopJob(type)) {
        if (JobMain.class.getResource("/io/howdah/yarn/Yarn.class") == null) {
          throw new HowdahException(
              "A Hadoop job needs the dependency io.howdah:howdah-yarn-client.");
        }
        HadoopSetup.run(
            Path.of(args[0]), Maps.fromProperties(main.properties), () -> main.run(type));
      } else {
        main.run(type);
      }
    } catch (HowdahException | InvocationTargetException e) {
      // What the job itself threw, without the calls that led to it.
      throw StackTraces.causes(e).stream()
          .filter(InvocationTargetException.class::isInstance)
          .findFirst()
          .map(Throwable::getCause)
          .orElse(e);
    }
  }

  /** Under the type java too, such a class must not fall back to Hadoop's local mode. */
  private boolean isHadoopJob(Class<?> type) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (each.getName().equals("azkaban.jobtype.javautils.AbstractHadoopJob")) {
        return true;
      }
    }
    return JobTypes.HADOOP_JAVA.equals(properties.getProperty(JobTypes.TYPE));
  }

  private Object run(Class<?> type) throws ReflectiveOperationException, IOException {
    Method run = type.getMethod(properties.getProperty("method.run", "run"));
    Object job = construct(type);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cancel(job)));
    try {
      run.invoke(job);
    } finally {
      finished = true;
    }
    Optional<Method> getter = method(job, "getJobGeneratedProperties");
    Object generated = getter.isEmpty() ? null : getter.get().invoke(job);
    if (generated != null) {
      Optional<Method> toProperties = method(generated, "toProperties");
      if (toProperties.isEmpty()) {
        System.err.println(
            "Azkaban drops these outputs: getJobGeneratedProperties() must return its Props.");
      } else {
        Files.writeString(
            Path.of(System.getenv("JOB_OUTPUT_PROP_FILE")),
            JSON.toJSONString(
                Maps.fromProperties((Properties) toProperties.get().invoke(generated))));
      }
    }
    return job;
  }

  /**
   * Takes the first that there is of (name, Props), (name, Properties), (name, Map), (name), ().
   */
  private Object construct(Class<?> type) throws ReflectiveOperationException {
    for (String second :
        Stream.concat(PROPS.stream(), Stream.of("java.util.Properties", "java.util.Map"))
            .toList()) {
      for (Constructor<?> constructor : type.getConstructors()) {
        Class<?>[] parameters = constructor.getParameterTypes();
        if (parameters.length == 2
            && parameters[0] == String.class
            && parameters[1].getName().equals(second)) {
          return constructor.newInstance(name, argument(parameters[1]));
        }
      }
    }
    for (List<String> arguments : List.of(List.of(name), List.<String>of())) {
      for (Constructor<?> constructor : type.getConstructors()) {
        if (List.of(constructor.getParameterTypes())
            .equals(Collections.nCopies(arguments.size(), String.class))) {
          return constructor.newInstance(arguments.toArray());
        }
      }
    }
    throw new NoSuchMethodException(
        type.getName()
            + " needs a public constructor of (String, Props), (String, Properties), (String, Map),"
            + " (String) or ().");
  }

  private Object argument(Class<?> type) throws ReflectiveOperationException {
    if (type == Properties.class) {
      return properties;
    }
    return type == Map.class
        ? new HashMap<>(properties)
        : type.getConstructor(type, Properties[].class)
            .newInstance(null, new Properties[] {properties});
  }

  private void cancel(Object job) {
    Optional<Method> cancel = method(job, properties.getProperty("method.cancel", "cancel"));
    try {
      if (!finished && cancel.isPresent()) {
        cancel.get().invoke(job);
      }
    } catch (ReflectiveOperationException e) {
      System.err.println(
          "The job's cancel method failed: " + Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private static Optional<Method> method(Object target, String name) {
    return Stream.of(target.getClass().getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == 0)
        .findFirst();
  }
}
