package io.howdah.streaming.internal.kafka;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Problems;
import io.howdah.internal.Spelling;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.internals.Topic;

/** A cluster's topics and their offsets. Thread-safe. */
public final class Topics {
  private static final Duration RECHECK = Duration.ofMillis(5);

  private final Broker broker;

  public Topics(Broker broker) {
    this.broker = broker;
  }

  /** Refuses what is no topic's name. In Spark's options, a comma in one would name two. */
  public static void requireNames(Collection<String> names) {
    Problems problems = new Problems("The list of topics");
    problems.addIf(names.isEmpty(), "it is empty. Name at least one topic.");
    for (String name : names) {
      try {
        Topic.validate(name);
      } catch (InvalidTopicException e) {
        problems.add(
            "\"" + name + "\" is no topic name. Use 1 to 249 of A-Z, a-z, 0-9, dot, _ and -.");
      }
    }
    problems.throwIfAny();
  }

  public void create(NewTopic topic) {
    List<String> name = List.of(topic.name());
    requireNames(name);
    String action = "create the topic \"" + topic.name() + "\"";
    boolean wasFree = find(name).isEmpty();
    try {
      broker.call(action, admin -> admin.createTopics(List.of(topic)).all());
    } catch (HowdahException e) {
      // The admin client repeats a request whose reply was lost, and is then refused.
      if (!wasFree || !(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
      awaitEverywhere(action, () -> find(name).isPresent());
      if (topic.numPartitions() > 0
          && describe(name).get(0).partitions().size() != topic.numPartitions()) {
        throw e;
      }
    }
    // Only a leader that is ready tells its offsets.
    awaitEverywhere(action, () -> find(name).isPresent() && hasLeaders(name));
  }

  public void delete(String topic) {
    List<String> name = List.of(topic);
    describe(name);
    String action = "delete the topic \"" + topic + "\"";
    try {
      broker.call(action, admin -> admin.deleteTopics(name).all());
    } catch (HowdahException e) {
      // It was there a moment ago, so this answers the repetition of a request that was carried
      // out.
      if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
        throw e;
      }
    }
    awaitEverywhere(action, () -> find(name).isEmpty());
  }

  public List<String> names() {
    return broker.call("list the topics", admin -> admin.listTopics().names()).stream()
        .sorted()
        .toList();
  }

  /** Describes topics that must exist. */
  public List<TopicDescription> describe(Collection<String> names) {
    requireNames(names);
    return find(names).orElseThrow(() -> missing(names));
  }

  /** The settings for a producer to a topic that must exist. */
  public ClientSettings writerFor(String topic) {
    requireNames(List.of(topic));
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    // Both requests are under way at once.
    var settings = broker.admin().describeConfigs(List.of(resource)).all();
    describe(List.of(topic));
    try {
      return Optional.ofNullable(
              broker
                  .call("read the settings of \"" + topic + "\"", admin -> settings)
                  .get(resource))
          .map(all -> all.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
          .map(limit -> broker.settings().forBatchesUpTo(Integer.parseInt(limit.value())))
          .orElse(broker.settings());
    } catch (HowdahException e) {
      // The right to write does not include the right to know.
      if (e.getCause() instanceof AuthorizationException
          || e.getCause() instanceof UnsupportedVersionException) {
        return broker.settings();
      }
      throw e;
    }
  }

  /** All that the topics hold now, by topic and partition. */
  public List<Span> spans(Collection<String> names) {
    List<TopicPartition> partitions =
        describe(names).stream()
            .flatMap(topic -> Span.partitions(topic.name(), topic.partitions().size()).stream())
            .toList();
    return Span.between(
        partitions,
        offsets(partitions, OffsetSpec.earliest()),
        offsets(partitions, OffsetSpec.latest()));
  }

  private Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions.forEach(partition -> request.put(partition, which));
    ListOffsetsOptions options =
        new ListOffsetsOptions(
            IsolationLevel.valueOf(broker.settings().isolation().toUpperCase(Locale.ROOT)));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    broker
        .call("ask for offsets", admin -> admin.listOffsets(request, options).all())
        .forEach((partition, answer) -> offsets.put(partition, answer.offset()));
    return offsets;
  }

  private Optional<List<TopicDescription>> find(Collection<String> names) {
    try {
      Map<String, TopicDescription> found =
          broker.call("look up " + names, admin -> admin.describeTopics(names).allTopicNames());
      return Optional.of(List.copyOf(new TreeMap<>(found).values()));
    } catch (HowdahException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private boolean hasLeaders(List<String> name) {
    try {
      return !spans(name).isEmpty();
    } catch (UnreachableException e) {
      throw e;
    } catch (HowdahException notYet) {
      return false;
    }
  }

  /** Each broker learns of a change by itself, and any of them may answer the next request. */
  private void awaitEverywhere(String action, BooleanSupplier visible) {
    int answers = Math.min(3 * broker.nodes().size() - 2, 20);
    Duration limit = broker.settings().timeout();
    if (!Threads.waitUntil(
        () -> IntStream.range(0, answers).allMatch(each -> visible.getAsBoolean()),
        RECHECK,
        limit)) {
      throw new HowdahException(
          "Kafka agreed to %s, but does not show the change after %d s. Check the brokers' logs."
              .formatted(action, limit.toSeconds()));
    }
  }

  HowdahException missing(Collection<String> wanted) {
    List<String> existing = names();
    StringJoiner causes = new StringJoiner(" ");
    for (String name : wanted) {
      if (!existing.contains(name)) {
        causes.add("there is no topic \"" + name + "\" at " + broker.settings().servers() + ".");
        Spelling.nearest(name, existing, 2)
            .ifPresent(meant -> causes.add("Did you mean \"" + meant + "\"?"));
      }
    }
    return new HowdahException(
        DiagnosisTable.message(
            "use " + wanted,
            Diagnosis.of(causes.toString(), "", "correct the name, or make it with createTopic.")));
  }
}
