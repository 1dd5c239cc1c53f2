package io.howdah.yarn.internal;

import io.howdah.internal.Problems;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Checks that Hadoop can create the classes that a job names. */
final class JobClasses {
  /** What Hadoop creates, by its key in the new API and in the old. */
  private static final Map<String, String> ROLES =
      Map.of(
          MRJobConfig.MAP_CLASS_ATTR,
          "mapper",
          "mapred.mapper.class",
          "mapper",
          MRJobConfig.COMBINE_CLASS_ATTR,
          "combiner",
          "mapred.combiner.class",
          "combiner",
          MRJobConfig.REDUCE_CLASS_ATTR,
          "reducer",
          "mapred.reducer.class",
          "reducer",
          MRJobConfig.PARTITIONER_CLASS_ATTR,
          "partitioner",
          "mapred.partitioner.class",
          "partitioner",
          MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
          "input format",
          MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
          "output format");

  private JobClasses() {}

  /** Checks the classes that this JVM has. Others may be in a jar that only the cluster sees. */
  static void check(Configuration conf, Problems problems) {
    Map<String, Class<?>> classes = new TreeMap<>();
    for (String key : ROLES.keySet()) {
      Optional.ofNullable(conf.getTrimmed(key))
          .map(conf::getClassByNameOrNull)
          .ifPresent(type -> classes.put(key, type));
    }
    classes.forEach((key, type) -> checkCreatable(key, type, problems));
    if (conf.getInt(MRJobConfig.NUM_REDUCES, 1) > 0) {
      JobTypes.checkDeclared(classes, problems);
    }
  }

  static void checkCreatable(String key, Class<?> type, Problems problems) {
    Overrides.check(type, problems);
    if (!ROLES.containsKey(key)) {
      return;
    }
    String subject = "the " + ROLES.get(key) + " " + type.getName();
    boolean hasPlainConstructor =
        Stream.of(type.getDeclaredConstructors())
            .anyMatch(constructor -> constructor.getParameterCount() == 0);
    if (Modifier.isAbstract(type.getModifiers())) {
      problems.add(subject + " is abstract, so Hadoop cannot create it. Name a subclass.");
    } else if (!hasPlainConstructor
        && type.getEnclosingClass() != null
        && !Modifier.isStatic(type.getModifiers())) {
      problems.add(
          subject
              + " is not static, so Hadoop cannot create it. Make it a static nested class, or a top-level one.");
    } else if (!hasPlainConstructor) {
      problems.add(
          subject
              + " has no constructor without arguments. Add one, and pass values through the job's configuration.");
    }
  }

  /** Has the job use the class's own loader, if the caller's does not see the class. */
  static void makeVisible(Class<?> type, Configuration conf) {
    if (!type.equals(conf.getClassByNameOrNull(type.getName()))) {
      conf.setClassLoader(type.getClassLoader());
    }
  }
}
