package io.howdah.streaming.internal.source;

import io.howdah.internal.Problems;
import io.howdah.internal.Spelling;
import io.howdah.internal.config.Format;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user asked to read. Options are Spark's, which ignore case but for Kafka's own keys. */
public record Subscription(
    List<String> topics, Map<String, String> options, @Nullable String deadLetters) {
  static final String STARTING_OFFSETS = "startingoffsets";
  static final String MAX_OFFSETS = "maxoffsetspertrigger";
  static final String FAIL_ON_LOSS = "failondataloss";

  /** Spark ignores an option that it does not know, and so a misspelt one. */
  private static final List<String> OPTIONS =
      List.of(
          "startingOffsets",
          "startingTimestamp",
          "startingOffsetsByTimestamp",
          "startingOffsetsByTimestampStrategy",
          "failOnDataLoss",
          "maxOffsetsPerTrigger",
          "minOffsetsPerTrigger",
          "maxTriggerDelay",
          "minPartitions",
          "fetchOffset.numRetries",
          "fetchOffset.retryIntervalMs");

  public static Subscription to(List<String> topics) {
    Topics.requireNames(topics);
    return new Subscription(topics.stream().distinct().toList(), Map.of(), null);
  }

  public Subscription withDeadLetters(String topic) {
    Topics.requireNames(List.of(topic));
    Problems problems = new Problems("The source of " + topics);
    problems.addIf(
        topics.contains(topic),
        "it reads \""
            + topic
            + "\", so its dead letters would go round for ever. Use another topic.");
    problems.throwIfAny();
    return new Subscription(topics, options, topic);
  }

  public Subscription withOption(String key, String value) {
    boolean isKafkas = key.startsWith(ClientSettings.PREFIX);
    String name = isKafkas ? key : key.toLowerCase(Locale.ROOT);
    Problems problems = new Problems("The source of " + topics);
    problems.addIf(
        !isKafkas && OPTIONS.stream().noneMatch(key::equalsIgnoreCase),
        "the option "
            + key
            + " is unknown. "
            + Spelling.nearest(key, OPTIONS, 4)
                .map(meant -> "Did you mean " + meant + "?")
                .orElse("It takes kafka.* and " + OPTIONS + "."));
    problems.addIf(
        name.equals(MAX_OFFSETS) && !Format.COUNT.accepts(value),
        key + " must be " + Format.COUNT.expected() + ".");
    problems.addIf(
        name.equals(FAIL_ON_LOSS) && !Format.SWITCH.accepts(value),
        key + " must be " + Format.SWITCH.expected() + ".");
    problems.throwIfAny();
    Map<String, String> more = new HashMap<>(options);
    more.put(name, value);
    return new Subscription(topics, Map.copyOf(more), deadLetters);
  }

  /** Without the options, which may hold passwords. */
  @Override
  public String toString() {
    return "Kafka" + topics;
  }
}
