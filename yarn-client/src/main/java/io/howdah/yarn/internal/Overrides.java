package io.howdah.yarn.internal;

import io.howdah.internal.Problems;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Finds a {@code map} or {@code reduce} whose parameters are slightly wrong. Hadoop never calls it,
 * and the job succeeds with its input as its output.
 */
final class Overrides {
  private Overrides() {}

  static void check(Class<?> type, Problems problems) {
    check(type, Mapper.class, "map", Object.class, problems);
    check(type, Reducer.class, "reduce", Iterable.class, problems);
  }

  private static void check(
      Class<?> type, Class<?> base, String name, Class<?> values, Problems problems) {
    if (!base.isAssignableFrom(type)) {
      return;
    }
    List<List<Class<?>>> declared = new ArrayList<>();
    for (Class<?> each = type; each != null && each != base; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (method.getName().equals("run")) {
          return;
        }
        if (method.getName().equals(name) && method.getParameterCount() >= 3) {
          declared.add(List.of(method.getParameterTypes()));
        }
      }
    }
    // An override has Hadoop's erased parameters, itself or through the compiler's bridge method.
    problems.addIf(
        !declared.isEmpty()
            && declared.stream()
                .noneMatch(
                    parameters ->
                        parameters.subList(0, 2).equals(List.of(Object.class, values))
                            && parameters.get(2).getEnclosingClass() == base),
        type.getName()
            + " has a "
            + name
            + " method that does not override Hadoop's, so it would never run. Add @Override, and"
            + " the compiler will show which parameter is wrong.");
  }
}
