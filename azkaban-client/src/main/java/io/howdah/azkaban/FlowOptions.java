package io.howdah.azkaban;

import static java.util.Objects.requireNonNull;

import io.howdah.InvalidInputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How to run a flow, here or on the server. Immutable.
 *
 * <p>By default there are no parameters, running jobs finish after a failure, and the server
 * refuses a flow that is already running.
 */
public final class FlowOptions {
  private final Map<String, String> parameters;
  private final Set<String> disabled;
  private final FailureAction failureAction;
  private final boolean concurrent;
  private final @Nullable String idempotencyKey;

  private FlowOptions(Builder builder) {
    parameters = Collections.unmodifiableMap(new TreeMap<>(builder.parameters));
    disabled = Collections.unmodifiableSet(new TreeSet<>(builder.disabled));
    failureAction = builder.failureAction;
    concurrent = builder.concurrent;
    idempotencyKey = builder.idempotencyKey;
  }

  public static FlowOptions defaults() {
    return builder().build();
  }

  public static Builder builder() {
    return new Builder();
  }

  public Builder toBuilder() {
    Builder builder = builder().parameters(parameters).failureAction(failureAction);
    builder.disabled.addAll(disabled);
    builder.concurrent = concurrent;
    builder.idempotencyKey = idempotencyKey;
    return builder;
  }

  public Map<String, String> parameters() {
    return parameters;
  }

  public Set<String> disabled() {
    return disabled;
  }

  public FailureAction failureAction() {
    return failureAction;
  }

  public boolean concurrent() {
    return concurrent;
  }

  public Optional<String> idempotencyKey() {
    return Optional.ofNullable(idempotencyKey);
  }

  /** Builds {@link FlowOptions}. Not thread-safe. */
  public static final class Builder {
    private final Map<String, String> parameters = new HashMap<>();
    private final Set<String> disabled = new HashSet<>();
    private FailureAction failureAction = FailureAction.FINISH_CURRENT;
    private boolean concurrent;
    private @Nullable String idempotencyKey;

    private Builder() {}

    /** Overrides a shared property. A job's own property, and a parent's output, still win. */
    public Builder parameter(String key, Object value) {
      parameters.put(requireNonNull(key, "key"), requireNonNull(value, key).toString());
      return this;
    }

    public Builder parameters(Map<String, ?> values) {
      values.forEach(this::parameter);
      return this;
    }

    /** Skips these jobs. One in an embedded flow is named as in {@code outer:inner}. */
    public Builder disable(String... jobs) {
      disabled.addAll(List.of(jobs));
      return this;
    }

    public Builder failureAction(FailureAction action) {
      failureAction = requireNonNull(action, "action");
      return this;
    }

    /** Lets the server start the flow while it is already running. */
    public Builder concurrent() {
      concurrent = true;
      return this;
    }

    /** A second submit of the same flow with this key returns the first run. */
    public Builder idempotencyKey(String key) {
      if (key.isBlank()) {
        throw new InvalidInputException(
            "The idempotency key", List.of("it is blank. Name the run, as in etl-2027-01-02."));
      }
      idempotencyKey = key;
      return this;
    }

    public FlowOptions build() {
      return new FlowOptions(this);
    }
  }
}
