package io.howdah.azkaban.internal.local;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.howdah.azkaban.internal.model.Condition;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What conditions mean for the steps of a run. */
final class Gates {
  private Gates() {}

  /** Whether a step whose parents have all ended may run. */
  static boolean isOpen(Step step) {
    Stream<Boolean> succeeded = step.parents.stream().map(parent -> parent.state.isSuccess());
    boolean byStates =
        switch (Condition.macro(step.job.condition())) {
          case "all_done" -> true;
          case "all_failed" -> succeeded.noneMatch(Boolean::booleanValue);
          case "one_success" -> succeeded.anyMatch(Boolean::booleanValue);
          case "one_failed" -> !succeeded.allMatch(Boolean::booleanValue);
          default -> succeeded.allMatch(Boolean::booleanValue);
        };
    return byStates
        && step.job.condition().map(condition -> byOutputs(step, condition)).orElse(true);
  }

  /** A failure does not fail the flow if there are followers, and each has a macro to meet it. */
  static boolean isHandled(Step failed) {
    return !failed.followers.isEmpty()
        && failed.followers.stream()
            .noneMatch(next -> Condition.macro(next.job.condition()).equals("all_success"));
  }

  private static boolean byOutputs(Step step, String condition) {
    Map<String, Step> siblings = requireNonNull(step.flow).children;
    BiFunction<String, String, String> outputs =
        (job, key) ->
            Optional.ofNullable(siblings.get(job))
                .map(source -> source.outputs.get(key))
                .orElse("null");
    // Azkaban pastes values between single quotes, and takes a script that breaks for false.
    return Condition.OUTPUT
            .matcher(condition)
            .results()
            .noneMatch(
                output ->
                    CharMatcher.anyOf("'\n\r")
                        .matchesAnyOf(outputs.apply(output.group(1), output.group(2))))
        && Condition.holds(condition, outputs);
  }
}
