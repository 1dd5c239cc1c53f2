package io.howdah.hive.internal.jobs;

import io.howdah.hive.internal.EmbeddedState;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.metadata.Table;

/** Finds the caller's classes that a query uses. A query that uses none ships none of them. */
final class CallersClasses {
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?<![\\w.$])[a-z]\\w*+(?:\\.[\\w$]++)++");
  private static final Pattern ON_THE_NODES =
      Pattern.compile("(javax?|org\\.apache\\.(hadoop|hive|tez|orc|parquet))\\..*");

  private CallersClasses() {}

  /** Its functions, its tables' formats, and what its text or its tables' properties name. */
  static Set<String> in(QueryPlan plan, EmbeddedState state, ClassLoader callers) {
    Stream<String> functions =
        state.getCurrentFunctionsInUse().values().stream().map(CallersClasses::classOf);
    Stream<String> tables =
        Stream.<Entity>concat(plan.getInputs().stream(), plan.getOutputs().stream())
            .map(Entity::getTable)
            .filter(Objects::nonNull)
            .flatMap(CallersClasses::formatsOf);
    return Stream.of(functions, tables, Stream.of(plan.getQueryStr()))
        .flatMap(texts -> texts)
        .filter(Objects::nonNull)
        .flatMap(text -> CLASS_NAME.matcher(text).results().map(MatchResult::group))
        .distinct()
        .filter(name -> !ON_THE_NODES.matcher(name).matches())
        .filter(name -> callers.getResource(name.replace('.', '/') + ".class") != null)
        .collect(Collectors.toSet());
  }

  private static String classOf(FunctionInfo function) {
    Class<?> type = function.getFunctionClass();
    return type == null ? function.getClassName() : type.getName();
  }

  private static Stream<String> formatsOf(Table table) {
    StorageDescriptor storage = table.getSd();
    return Stream.concat(
        Stream.of(
            storage.getInputFormat(),
            storage.getOutputFormat(),
            storage.getSerdeInfo().getSerializationLib(),
            table.getViewExpandedText()),
        table.getParameters().values().stream());
  }
}
