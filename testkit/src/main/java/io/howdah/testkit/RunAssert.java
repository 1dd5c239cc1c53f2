package io.howdah.testkit;

import io.howdah.OutcomeUnknownException;
import io.howdah.Run;
import io.howdah.RunFailedException;
import io.howdah.RunState;
import io.howdah.RunTimeoutException;
import java.time.Duration;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractAssert;

/**
 * AssertJ assertions on a {@link Run}. Those on the outcome wait for it, two minutes by default.
 */
public final class RunAssert extends AbstractAssert<RunAssert, Run> {
  private Duration limit = Duration.ofMinutes(2);

  private RunAssert(Run run) {
    super(run, RunAssert.class);
  }

  public static RunAssert assertThat(Run run) {
    return new RunAssert(run);
  }

  /** Sets how long the assertions that follow wait. */
  public RunAssert within(Duration limit) {
    this.limit = limit;
    return this;
  }

  public RunAssert succeeds() {
    endsIn(RunState.SUCCEEDED);
    return this;
  }

  public RunAssert isCancelled() {
    endsIn(RunState.CANCELLED);
    return this;
  }

  /** The run fails, and its message, with the diagnosis, holds each of the texts. */
  public RunAssert failsWith(String... texts) {
    String message = endsIn(RunState.FAILED);
    for (String text : texts) {
      if (!message.contains(text)) {
        throw failure("Expected the run to fail with \"%s\", but:%n%s", text, message);
      }
    }
    return this;
  }

  /** A line of the logs so far holds the text. */
  public RunAssert hasLogged(String text) {
    isNotNull();
    try (Stream<String> lines = actual.logs()) {
      if (lines.noneMatch(line -> line.contains(text))) {
        throw failure("Expected \"%s\" in the logs of %s", text, actual.status().title());
      }
    }
    return this;
  }

  /** Gives the words for how the run ended. */
  private String endsIn(RunState expected) {
    isNotNull();
    String outcome;
    try {
      outcome = actual.await(limit).toString();
    } catch (RunFailedException | RunTimeoutException | OutcomeUnknownException e) {
      outcome = String.valueOf(e.getMessage());
    }
    if (actual.status().state() != expected) {
      throw failure("Expected the run to end as %s, but:%n%s", expected, outcome);
    }
    return outcome;
  }
}
