package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.format.Decoder;
import io.howdah.streaming.internal.kafka.Broker;
import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Span;
import io.howdah.streaming.internal.kafka.Topics;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;

/** A subscription on the driver, with the cluster that serves it. */
public record Source(Subscription subscription, Broker broker) {
  /** Checks that Kafka answers, and that the topics exist. */
  public static Source connect(Subscription subscription, Broker broker) {
    Source source = new Source(subscription, broker);
    source.check();
    return source;
  }

  public void check() {
    new Topics(broker)
        .describe(
            Stream.concat(
                    subscription.topics().stream(), Stream.ofNullable(subscription.deadLetters()))
                .toList());
  }

  /** All that the topics hold now. */
  public List<Span> held() {
    return new Topics(broker).spans(subscription.topics());
  }

  public ClientSettings settings() {
    return broker.settings();
  }

  public boolean failsOnLoss() {
    return Boolean.parseBoolean(
        subscription.options().getOrDefault(Subscription.FAIL_ON_LOSS, "true"));
  }

  public String startingOffsets() {
    return subscription
        .options()
        .getOrDefault(
            Subscription.STARTING_OFFSETS, settings().startsAtLatest() ? "latest" : "earliest");
  }

  /** The user's own limit on a batch. */
  public OptionalLong maxOffsets() {
    return Stream.ofNullable(subscription.options().get(Subscription.MAX_OFFSETS))
        .mapToLong(Long::parseLong)
        .findFirst();
  }

  /** What the tasks of one run need. */
  public <T> Intake<T> newIntake(Decoder<T> decoder) {
    String aside = subscription.deadLetters();
    return new Intake<>(
        UUID.randomUUID(),
        aside == null ? settings() : new Topics(broker).writerFor(aside),
        failsOnLoss(),
        aside,
        decoder);
  }
}
