package io.howdah.yarn.internal;

import com.google.common.reflect.TypeToken;
import io.howdah.internal.Problems;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Follows a job's key and value types from the input format to the reducer. */
final class JobTypes {
  private static final List<String> SIDES = List.of("keys", "values");
  private static final List<String> MAP_OUTPUT =
      List.of(MRJobConfig.MAP_OUTPUT_KEY_CLASS, MRJobConfig.MAP_OUTPUT_VALUE_CLASS);
  private static final List<String> OUTPUT =
      List.of(MRJobConfig.OUTPUT_KEY_CLASS, MRJobConfig.OUTPUT_VALUE_CLASS);

  private JobTypes() {}

  /** A mapper or reducer, with what it declares: key in, value in, key out, value out. */
  private record Step(String name, List<Type> types) {
    static Step of(String role, Class<?> type, Class<?> base) {
      return new Step("the " + role + " " + type.getSimpleName(), arguments(type, base));
    }

    Optional<Class<?>> reads(int side) {
      return known(types.get(side));
    }

    /** A type variable that also stands for an input passes that input's type on. */
    Optional<Class<?>> writes(int side, List<Optional<Class<?>>> input) {
      Type declared = types.get(2 + side);
      int from = types.subList(0, 2).indexOf(declared);
      return known(declared).or(() -> from < 0 ? Optional.empty() : input.get(from));
    }

    boolean declaresNothing() {
      return types.stream().allMatch(TypeVariable.class::isInstance)
          && Set.copyOf(types).size() == types.size();
    }
  }

  /** The classes to set under Hadoop's four keys for output types. */
  static Map<String, Class<?>> infer(
      Map<String, Class<?>> classes,
      boolean hasReducers,
      Map<String, String> settings,
      Problems problems) {
    Class<?> format =
        classes.getOrDefault(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class);
    List<Optional<Class<?>>> input =
        arguments(format, InputFormat.class).stream().map(JobTypes::known).toList();
    Optional<Step> mapper = step(classes, MRJobConfig.MAP_CLASS_ATTR, "mapper", Mapper.class);
    Optional<Step> reducer =
        step(classes, MRJobConfig.REDUCE_CLASS_ATTR, "reducer", Reducer.class)
            .filter(step -> hasReducers);
    mapper.ifPresent(step -> checkFit(format.getSimpleName(), input, step, problems));

    List<Optional<Class<?>>> mapped = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      int each = side;
      mapped.add(
          Optional.<Class<?>>ofNullable(classes.get(MAP_OUTPUT.get(side)))
              .or(
                  () ->
                      mapper.isEmpty()
                          ? input.get(each)
                          : mapper.get().writes(each, input).filter(JobTypes::isConcrete))
              .or(() -> reducer.flatMap(step -> step.reads(each)))
              .filter(JobTypes::isConcrete));
    }
    Map<String, Class<?>> inferred = new HashMap<>();
    for (int side = 0; side < 2; side++) {
      String mapKey = MAP_OUTPUT.get(side);
      String outputKey = OUTPUT.get(side);
      mapped.get(side).ifPresent(type -> inferred.put(mapKey, type));
      (reducer.isEmpty() || reducer.get().declaresNothing()
              ? mapped.get(side)
              : reducer.get().writes(side, mapped))
          .ifPresent(type -> inferred.put(outputKey, type));
      if (hasReducers
          && !settings.containsKey(mapKey)
          && !settings.containsKey("io.serializations")) {
        checkShuffled(side, mapped.get(side), settings, problems);
      }
    }
    if (hasReducers) {
      checkAfterMap(
          mapper.map(Step::name).orElse(format.getSimpleName()), mapped, classes, problems);
    }
    return inferred;
  }

  /** Checks only that the mapper's declaration fits the combiner's and the reducer's. */
  static void checkDeclared(Map<String, Class<?>> classes, Problems problems) {
    step(classes, MRJobConfig.MAP_CLASS_ATTR, "mapper", Mapper.class)
        .ifPresent(
            mapper ->
                checkAfterMap(
                    mapper.name(),
                    mapper.types().subList(2, 4).stream().map(JobTypes::known).toList(),
                    classes,
                    problems));
  }

  private static void checkAfterMap(
      String mapper,
      List<Optional<Class<?>>> mapped,
      Map<String, Class<?>> classes,
      Problems problems) {
    step(classes, MRJobConfig.REDUCE_CLASS_ATTR, "reducer", Reducer.class)
        .ifPresent(reducer -> checkFit(mapper, mapped, reducer, problems));
    step(classes, MRJobConfig.COMBINE_CLASS_ATTR, "combiner", Reducer.class)
        .ifPresent(
            combiner -> {
              checkFit(mapper, mapped, combiner, problems);
              for (int side = 0; side < 2; side++) {
                problems.addIf(
                    clash(mapped.get(side), combiner.writes(side, mapped)),
                    combiner.name()
                        + " must write the same type of "
                        + SIDES.get(side)
                        + " as it reads.");
              }
            });
  }

  private static void checkFit(
      String source, List<Optional<Class<?>>> given, Step step, Problems problems) {
    for (int side = 0; side < 2; side++) {
      if (clash(given.get(side), step.reads(side))) {
        problems.add(
            source
                + " gives "
                + SIDES.get(side)
                + " of type "
                + given.get(side).orElseThrow().getSimpleName()
                + ", but "
                + step.name()
                + " takes "
                + step.reads(side).orElseThrow().getSimpleName()
                + ". Make the two agree.");
      }
    }
  }

  private static void checkShuffled(
      int side, Optional<Class<?>> type, Map<String, String> settings, Problems problems) {
    Class<?> needed =
        side == 0 && !settings.containsKey(MRJobConfig.KEY_COMPARATOR)
            ? WritableComparable.class
            : Writable.class;
    if (type.isEmpty()) {
      problems.add(
          "the exact type of the mapper's "
              + SIDES.get(side)
              + " cannot be inferred. Call mapOutputTypes(key, value).");
    } else if (!needed.isAssignableFrom(type.get())
        && Stream.of(type.get().getMethods())
            .noneMatch(method -> method.getName().equals("getSchema"))) {
      problems.add(
          "the mapper's "
              + SIDES.get(side)
              + " are of type "
              + type.get().getSimpleName()
              + ", which Hadoop cannot send to a reducer. Use a "
              + needed.getSimpleName()
              + ", such as Text, or set io.serializations.");
    }
  }

  private static boolean clash(Optional<Class<?>> one, Optional<Class<?>> other) {
    return one.isPresent()
        && other.isPresent()
        && !one.get().isAssignableFrom(other.get())
        && !other.get().isAssignableFrom(one.get());
  }

  /** Hadoop's own Mapper and Reducer pass their input on, as no class at all does. */
  private static Optional<Step> step(
      Map<String, Class<?>> classes, String key, String role, Class<?> base) {
    return Optional.<Class<?>>ofNullable(classes.get(key))
        .filter(type -> type != base && base.isAssignableFrom(type))
        .map(type -> Step.of(role, type, base));
  }

  private static List<Type> arguments(Class<?> type, Class<?> base) {
    return Stream.of(base.getTypeParameters())
        .map(parameter -> TypeToken.of(type).resolveType(parameter).getType())
        .toList();
  }

  private static Optional<Class<?>> known(Type type) {
    return type instanceof TypeVariable
        ? Optional.empty()
        : Optional.of(TypeToken.of(type).getRawType());
  }

  private static boolean isConcrete(Class<?> type) {
    return type != Object.class && !Modifier.isAbstract(type.getModifiers());
  }
}
