package io.howdah;

import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A snapshot of a run. Immutable. */
public final class RunStatus implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String label;
  private final RunState state;
  private final double progress;
  private final String systemId;
  private final String systemState;
  private final String message;
  private final @Nullable String trackingUrl;

  private RunStatus(Builder builder) {
    label = builder.label;
    state = builder.state;
    progress = state == RunState.SUCCEEDED ? 1 : builder.progress;
    systemId = builder.systemId;
    systemState = builder.systemState;
    message = builder.message;
    trackingUrl = builder.trackingUrl;
  }

  /** The label names the run for people, as in {@code Job "word count"}. */
  public static Builder builder(String label, RunState state) {
    return new Builder(label, state);
  }

  public RunState state() {
    return state;
  }

  /** From 0 to 1; empty where the system does not say. */
  public OptionalDouble progress() {
    return Double.isNaN(progress) ? OptionalDouble.empty() : OptionalDouble.of(progress);
  }

  /** The system's own id for the run. To find the run again, store {@link Run#id()}. */
  public String systemId() {
    return systemId;
  }

  /** The system's own word for the state. */
  public String systemState() {
    return systemState;
  }

  /** What the system says about this state, such as why the run waits; often empty. */
  public String message() {
    return message;
  }

  /** The run's page in the system's web interface. */
  public Optional<String> trackingUrl() {
    return Optional.ofNullable(trackingUrl);
  }

  /** The run's name and id, as in {@code Job "word count" (job_1767362111_0007)}. */
  public String title() {
    return systemId.isEmpty() ? label : label + " (" + systemId + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunStatus that
        && state == that.state
        && Double.compare(progress, that.progress) == 0
        && label.equals(that.label)
        && systemId.equals(that.systemId)
        && systemState.equals(that.systemState)
        && message.equals(that.message)
        && Objects.equals(trackingUrl, that.trackingUrl);
  }

  @Override
  public int hashCode() {
    return Objects.hash(label, state, progress, systemId, systemState, message, trackingUrl);
  }

  @Override
  public String toString() {
    return title() + " is " + state;
  }

  /** Builds a {@link RunStatus}. Not thread-safe. */
  public static final class Builder {
    private final String label;
    private final RunState state;
    private double progress = Double.NaN;
    private String systemId = "";
    private String systemState;
    private String message = "";
    private @Nullable String trackingUrl;

    private Builder(String label, RunState state) {
      this.label = label;
      this.state = state;
      this.systemState = state.name();
    }

    public Builder progress(double progress) {
      this.progress = Math.max(0, Math.min(1, progress));
      return this;
    }

    public Builder systemId(String systemId) {
      this.systemId = systemId;
      return this;
    }

    public Builder systemState(String systemState) {
      this.systemState = systemState;
      return this;
    }

    public Builder message(String message) {
      this.message = message.strip();
      return this;
    }

    public Builder trackingUrl(@Nullable String trackingUrl) {
      this.trackingUrl = trackingUrl;
      return this;
    }

    public RunStatus build() {
      return new RunStatus(this);
    }
  }
}
